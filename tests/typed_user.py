"""A user's program, checked by mypy --strict. An ignore that is not needed fails the check too."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, assert_type

from hypothesis.strategies import SearchStrategy

from tabletop_rules import (
    CHANCE,
    Chance,
    Encodable,
    Game,
    Notation,
    Outcome,
    Simultaneous,
    Storable,
    SvgDrawable,
    Table,
    TextDrawable,
    load,
    playout,
)
from tabletop_rules.bots import Bot, MctsBot, QuixoBot, QwixxBot, RandomBot, run_match
from tabletop_rules.quixo import Move, Quixo, QuixoAction, QuixoState
from tabletop_rules.qwixx import (
    Cross,
    Qwixx,
    QwixxAction,
    QwixxState,
    Rule,
    Series,
    SeriesState,
    Sheet,
    Turn,
)
from tabletop_rules.testing import reachable_states


class Wild(Rule):
    def offers(self, turn: Turn) -> Iterator[Cross]:
        yield from turn.sheet.open_cells("red")[:1]


class First:
    def choose(self, game: Quixo, state: QuixoState, seat: int, rng: random.Random) -> QuixoAction:
        return game.actions(state)[0]


def concrete_types(rng: random.Random) -> None:
    qwixx, quixo = Qwixx(players=3, rules=[Wild()]), Quixo()
    assert_type(playout(qwixx, rng), QwixxState)
    assert_type(playout(qwixx, rng).sheets[0].cross("R7"), Sheet)
    assert_type(playout(Series(qwixx), rng), SeriesState)
    assert_type(quixo.actions(quixo.initial_state()), Sequence[QuixoAction])
    assert_type(Table(quixo).state, QuixoState)
    assert_type(Table(qwixx).play(CHANCE, "1 2 3 4 5 6")[0], tuple[int | Chance, QwixxAction])
    assert_type(Table("qwixx", {"players": 3}).outcome, Outcome | None)
    assert_type(MctsBot().choose(quixo, quixo.initial_state(), 0, rng), QuixoAction)
    assert_type(reachable_states(qwixx), SearchStrategy[QwixxState])
    assert_type(load("qwixx"), Game[Any, Any])
    bots: list[Bot] = [First(), RandomBot(), MctsBot(), QuixoBot(), QwixxBot()]
    assert_type(run_match(quixo, bots).standings[0].wins, int)


def first(game: Quixo, state: QuixoState, seat: int, rng: random.Random) -> QuixoAction:
    return game.actions(state)[0]


def names_and_functions(rng: random.Random) -> None:
    assert_type(playout("qwixx", rng), Any)
    assert_type(reachable_states("qwixx"), SearchStrategy[Any])
    assert_type(Series("qwixx").game, Qwixx)
    assert_type(run_match("quixo", [first, RandomBot()]).by_seat[0].wins, int)


def protocols(qwixx: Qwixx, series: Series, quixo: Quixo) -> list[object]:
    notation: Notation[QuixoState, QuixoAction] = quixo
    storable: Storable[SeriesState] = series
    simultaneous: Simultaneous[QwixxState, QwixxAction] = qwixx
    text: TextDrawable[QwixxState] = qwixx
    svg: SvgDrawable[QuixoState] = quixo
    encodable: Encodable[QuixoState, QuixoAction] = quixo
    return [notation, storable, simultaneous, text, svg, encodable]


def mistakes(qwixx: Qwixx, quixo: Quixo) -> None:
    qwixx.apply(qwixx.initial_state(), Move("a1", "e1"))  # type: ignore[arg-type]
    quixo.actions(qwixx.initial_state())  # type: ignore[arg-type]
    Table(quixo).play(0, Cross("R", 7))  # type: ignore[arg-type]
    Qwixx(ending="soon")  # type: ignore[arg-type]
    quixo.size = 4  # type: ignore[misc]
