"""The kit passes every registered game, and catches a game that breaks each law."""

import ast
import collections
import functools
import itertools

import attrs
import pytest
from hypothesis import find, given, settings

from tabletop_rules import CHANCE, NotationError, OptionError, Outcome, Table, load
from tabletop_rules.qwixx import PASS, Qwixx
from tabletop_rules.testing import (
    check_game,
    parametrize_with_checks,
    playthroughs,
    reachable_states,
)
from tabletop_rules.testing.checks import checks_for
from tabletop_rules.testing.laws import LAWS
from tabletop_rules_variants.duel import Duel
from tests.concealed import Boxes
from tests.effort import effort
from tests.helpers import GAMES, QWIXX_GAMES, Race, message, wrapper_of
from tests.testing.blind_spots import Cup, Invented
from tests.testing.games import (
    Forgetful,
    HighCard,
    Lenient,
    OverFirst,
    StaleOncePickled,
    Walk,
    with_traits,
)


@parametrize_with_checks(GAMES, max_examples=2, max_moves=effort(quick=25, thorough=150))
def test_every_registered_game_keeps_the_laws(game, check):
    check(game)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_every_registered_game_keeps_the_laws_in_more_and_longer_games(name):
    check_game(name, max_examples=6, seed=1)


def test_a_game_with_only_the_six_members_passes():
    assert check_game(Race()) is None


def test_a_game_that_never_ends_passes_only_on_request(capsys):
    assert "pass endless=True" in message(AssertionError, check_game, Race(goal=10**9))
    check_game(Race(goal=10**9), max_moves=20, endless=True)
    assert capsys.readouterr().out == "Covered 20 games, of which 0 ended.\n"


def altered(base, **methods):
    """Return a game whose named methods pass their results through a function."""
    base = wrapper_of(base) if getattr(base, "__final__", False) else base

    def wrap(name, change):
        return lambda self, *a, **k: change(getattr(base, name)(self, *a, **k), *a)

    return type("Broken", (base,), {name: wrap(name, change) for name, change in methods.items()})()


def late(state):
    return state[0] >= 4


class Mutable(Race):
    """Keeps its position in a list that hides from hash."""

    def initial_state(self):
        return Holder([0, 0, True])

    def apply(self, state, action):
        after = Holder([*super().apply(state, action)])
        if late(state):
            state.parts[0] -= 1
        return after


@attrs.frozen
class Holder:
    parts: list = attrs.field(hash=False)

    def __getitem__(self, index):
        return self.parts[index]


class Unpicklable(tuple):
    def __reduce__(self):
        return tuple, ((),)


class Crashing(Race):
    def apply(self, state, action):
        return super().apply(state, {1: 1}[action] if late(state) and action == 2 else action)


class FirstComeFirstServed(wrapper_of(Qwixx)):
    def apply_for(self, state, seat, action):
        jumps_the_queue = seat != self.to_act(state) and seat in self.waiting_for(state)
        return super().apply_for(state, seat, PASS if jumps_the_queue else action)


class Misread(Race):
    def parse_action(self, state, text):
        if text not in ("1", "2", "heads", "tails"):
            raise NotationError(text)
        return 1 if text.isdigit() else text


class Narrow(wrapper_of(Qwixx)):
    score_range = (0, 312)


ticks = itertools.count()


class Unlabelled(Duel):
    def view_keys(self, state, viewer):
        view = super().view_keys(state, viewer)
        view["sheets"][0]["rows"][0]["cells"][0]["label"] = 2
        return view


BROKEN = {
    "hooks-are-called": Qwixx(rules=[Invented()]),
    "games-end": Race(goal=10**9),
    "redeals-keep-no-secret": Cup(kept=1),
    "members-fit-their-protocols": type("Mine", (Race,), {"view": "north"})(),
    "actions-are-a-sequence": altered(Race, actions=lambda actions, state: set(actions)),
    "seats-exist": altered(Race, to_act=lambda seat, s: 2 if seat == 1 and late(s) else seat),
    "game-over-agrees": altered(Race, outcome=lambda outcome, state: None),
    "waiting-agrees": altered(Qwixx, actions_for=lambda actions, *_: actions or (PASS,)),
    "winners-exist": altered(Race, outcome=lambda o, _: o and Outcome(winners=[2], reason="x")),
    "values-are-hashable": altered(Race, apply=lambda s, *_: list(s) if late(s) else s),
    "pickles-round-trip": altered(Race, apply=lambda s, *_: Unpicklable(s) if late(s) else s),
    "actions-are-distinct": altered(Race, actions=lambda a, s: a * 2 if late(s) else a),
    "actions-are-declared": Forgetful(),
    "apply-changes-nothing": Mutable(),
    "apply-is-deterministic": altered(
        Race, apply=lambda s, *_: (s[0], next(ticks) % 2, s[2]) if late(s) else s
    ),
    "listed-actions-apply": Crashing(),
    "unlisted-actions-are-refused": Lenient(),
    "refusals-come-in-order": OverFirst(),
    "answer-order-is-free": FirstComeFirstServed(),
    "notation-round-trips": Misread(),
    "stored-states-round-trip": altered(
        Qwixx, dump_state=lambda d, _: d | {"active_crossed": False}
    ),
    "equal-states-play-alike": Walk(StaleOncePickled),
    "views-fit-the-drawing": Unlabelled(),
    "text-is-drawn": altered(Qwixx, render_text=lambda text, state: None),
    "svg-is-well-formed": altered(Qwixx, render_svg=lambda svg, _: svg.replace("&lt;", "<")),
    "events-are-well-formed": altered(Qwixx, events=lambda events, *_: events[:2]),
    "events-rebuild-the-sheets": altered(
        Qwixx, events=lambda events, *_: [event for event in events if event.kind != "penalty"]
    ),
    "views-agree": altered(Qwixx, view=lambda view, _: view | {"actions": view["actions"][:-1]}),
    "pictures-offer-the-actions": altered(
        Qwixx, view_as_svg=lambda svg, _: svg.replace('data-action="pass"', "")
    ),
    "action-ids-round-trip": altered(Qwixx, encode_action=lambda number, _: number % 44),
    "observations-fit": altered(Qwixx, observe=lambda values, *_: [2 * v for v in values]),
    "scores-are-in-range": Narrow(),
    "redeals-show-nothing": HighCard("view"),
    "events-show-nothing": HighCard("events"),
    "harmless-plays-show-nothing": Boxes("always"),
    "redeals-draw-anew": HighCard("redeal"),
    "traits-are-true": with_traits(Race, chance=False),
    "own-bot-plays": with_traits(Race, bot=lambda game, state, seat, rng: "nonsense"),
}


def moves_in(report):
    written = report.rpartition("moves = ")[2].replace("CHANCE", "None")
    return [(CHANCE if actor is None else actor, text) for actor, text in ast.literal_eval(written)]


@pytest.mark.parametrize("law", [law.name for law in LAWS])
def test_a_broken_game_fails_the_law_that_it_breaks(law):
    game = BROKEN[law]
    # Only with all the laws does this show that no earlier one takes the blame.
    [own_check] = (check for check in checks_for(game, max_examples=8) if check.name == law)
    check = effort(quick=own_check, thorough=functools.partial(check_game, max_examples=8))
    report = message(AssertionError, check, game)
    assert f"breaks the law '{law}'" in report


def test_an_exception_is_a_failure_with_shrunk_moves_that_reproduce_it():
    report = message(AssertionError, check_game, Crashing())
    assert "KeyError in apply (test_kit.py:" in report
    *moves, last = moves_in(report)
    table = Table(Crashing(), manual_dice=True)
    for move in moves:
        table.play(*move)
    with pytest.raises(KeyError):
        table.play(*last)
    assert len(moves) <= 5


def no_lock(game, state):
    return not state.closed_rows


def test_an_authors_invariant_is_a_named_law():
    report = message(
        AssertionError,
        check_game,
        "qwixx",
        invariants=[no_lock],
        max_examples=effort(quick=3, thorough=20),
    )
    assert "breaks the law 'no_lock'" in report
    table = Table("qwixx", manual_dice=True)
    for move in moves_in(report):
        assert not table.state.closed_rows
        table.play(*move)
    assert table.state.closed_rows


def test_the_strategies_run_an_authors_invariants():
    @given(reachable_states(Race(), invariants=[lambda game, state: state[0] < 3]))
    def check(state):
        assert state

    with pytest.raises(AssertionError, match=r"(?s)returned False.*moves = \[\(CHANCE, 'heads'\)"):
        check()


def test_a_failing_state_shrinks():
    assert find(reachable_states(Race()), late)[0] == 4


@pytest.mark.parametrize(
    "name",
    effort(quick=["qwixx"], thorough=[name for name in QWIXX_GAMES if name != "qwixx-challenge"]),
)
def test_qwixx_games_reach_locks_and_both_endings_often(name):
    reasons = collections.Counter()

    @settings(max_examples=100)
    @given(playthroughs(load(name)))
    def count(played):
        assert len(played.states) == len(played.moves) + 1
        reasons[played.outcome and played.outcome.reason] += 1

    count()
    assert min(reasons["rows-locked"], reasons["penalties"]) >= 8


def test_bad_arguments():
    assert "is not a game" in message(OptionError, check_game, object())
    assert "list of functions" in message(OptionError, check_game, Race(), invariants=no_lock)
    assert "max_examples" in message(OptionError, check_game, Race(), max_examples=0)
    assert "must be a list" in message(OptionError, parametrize_with_checks, "qwixx")
    assert "is not a game" in message(OptionError, playthroughs, object())
