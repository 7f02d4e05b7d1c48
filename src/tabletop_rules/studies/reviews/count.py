"""Builds a `Review`: the cost of each choice, and the chances of winning after each move."""

import random
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, Literal, Protocol

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.advice.strongest import strongest_shipped
from tabletop_rules.core.generic import actions_for, has_secrets, traits_of
from tabletop_rules.core.protocols import CHANCE, Game
from tabletop_rules.errors import OptionError, UnsupportedError
from tabletop_rules.players.basic import Bot, name_of
from tabletop_rules.players.quixo import QuixoBot
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot
from tabletop_rules.players.ranking import Advice, ChanceAdvisor, ScoreAdvisor
from tabletop_rules.studies.reviews.estimate import HeuristicAdvisor
from tabletop_rules.studies.reviews.forced import Prover
from tabletop_rules.studies.reviews.play import Replayed, turns_and_phases
from tabletop_rules.studies.reviews.quixo import AlphaBetaAdvisor
from tabletop_rules.studies.reviews.report import Review, ReviewedChoice
from tabletop_rules.studies.reviews.search import SearchAdvisor

_ROUNDING = 1e-9  # A smaller cost is floating-point error, and counts as 0.


def best_advisor(played: Replayed, search_effort: float = 1) -> Bot | SearchAdvisor:
    """Return the best advisor for a game, even if it is slow to load or must solve the game."""
    game = played.game
    if can_judge(own_bot := traits_of(game).bot):
        return own_bot  # type: ignore[no-any-return]
    bot = strongest_shipped(game, solve=True)
    return bot if can_judge(bot) else SearchAdvisor(game, search_effort)


def can_judge(bot: object) -> bool:
    """Return whether `bot` can compute the cost of a choice, and so serve as an advisor."""
    return not isinstance(bot, type) and isinstance(
        bot, ChanceAdvisor | ScoreAdvisor | QwixxBot | QuixoBot
    )


def review_by(
    advisor: Bot | SearchAdvisor, played: Replayed, on_move: Callable[[], object] = lambda: None
) -> Review:
    """Review a game, and call `on_move` after each of its moves."""
    game, (analyst, unit) = played.game, _analyst(advisor, played.game)
    is_provable = unit == "chance" and not has_secrets(game) and name_of(advisor) != "perfect"
    prover = Prover(game) if is_provable else None
    turns = list(turns_and_phases(game, played.states, [actor for actor, _ in played.moves]))

    def estimate(state: Any) -> tuple[float, ...]:
        if prover is not None:
            prover.look(state)
        return analyst.prospects(state)

    # The game is reviewed from its end, since proofs for later positions shorten earlier ones.
    choices, prospects = [], [estimate(played.states[-1])]
    for index, (actor, action) in reversed(list(enumerate(played.moves))):
        state = played.states[index]
        prospects.append(estimate(state))
        if actor is not CHANCE and len(actions_for(game, state, actor)) > 1:
            if isinstance(advisor, SearchAdvisor):
                ranked: Sequence[Advice] = advisor.rank(state, actor, action)
            else:
                ranked = analyst.rank(state, actor)
            if all(advice.action != action for advice in ranked):
                move = f"move {index + 1}, {brief(str(action))}"
                raise UnsupportedError(f"The advisor's rank leaves out {move}.")
            if prover is not None:
                ranked = prover.rank(state, actor, ranked, prospects[-1][actor], action)
            choices.append(_reviewed(index + 1, actor, action, ranked, *turns[index]))
        on_move()
    prospects.reverse()
    if prover is not None:
        prospects = list(map(prover.prospects, played.states, prospects))
    return Review(
        advisor=name_of(advisor),
        unit=unit,
        choices=tuple(reversed(choices)),
        prospects=tuple(prospects),
        outcome=played.outcome,
        margin=fmean(advisor.margins or [0]) if isinstance(advisor, SearchAdvisor) else None,
        names=played.names,
        teams=traits_of(game).teams,
    )


def _reviewed(
    move: int, seat: int, action: Any, ranked: Sequence[Advice], turn: int, phase: str | None
) -> ReviewedChoice:
    chosen = next(advice for advice in ranked if advice.action == action)
    best, cost = (ranked[0], float(chosen.cost)) if chosen.cost > _ROUNDING else (chosen, 0.0)
    return ReviewedChoice(
        move=move,
        seat=seat,
        action=action,
        best=best.action,
        cost=cost,
        reason=best.reason,
        turn=turn,
        phase=phase,
    )


class _Analyst(Protocol):
    """A common interface to advisors, bound to one game. Both methods use the same unit."""

    def rank(self, state: Any, seat: int) -> Sequence[Advice]: ...

    def prospects(self, state: Any) -> tuple[float, ...]: ...


def _analyst(
    advisor: Bot | SearchAdvisor, game: Game[Any, Any]
) -> tuple[_Analyst, Literal["points", "chance"]]:
    if isinstance(advisor, SearchAdvisor):
        return advisor, "points" if advisor.is_in_points else "chance"
    if not can_judge(advisor):
        raise OptionError(
            f"{brief(advisor)} cannot say what a choice costs; give a solution, an expert, "
            "QwixxBot(), QuixoBot(), or a bot that has rank and win_chance."
        )
    if isinstance(advisor, ChanceAdvisor):
        return _ChanceAnalyst(advisor, game), "chance"
    if isinstance(advisor, QuixoBot):
        return AlphaBetaAdvisor(game, advisor), "chance"
    if isinstance(advisor, QwixxBot):
        estimate = HeuristicAdvisor(game, advisor.weights)
        return estimate, "points" if game.players == 1 else "chance"
    assert isinstance(advisor, ScoreAdvisor)
    _require_solved_game(advisor, game)
    return _ScoreAnalyst(advisor), "points"


def _require_solved_game(solution: Bot, game: Game[Any, Any]) -> None:
    """Raise if `solution` is for another game. Only `choose` gets the game and can check that."""
    state = game.initial_state()
    while (actor := game.to_act(state)) is CHANCE:
        state = game.apply(state, game.actions(state)[0])
    if actor is not None:
        solution.choose(game, state, actor, random.Random(0))


@attrs.frozen
class _ChanceAnalyst:
    advisor: ChanceAdvisor
    game: Game[Any, Any]

    def rank(self, state: Any, seat: int) -> Sequence[Advice]:
        game: Any = self.game
        if has_secrets(game):  # Redeal, so that the advisor cannot use cards hidden from the seat.
            state = game.redeal(state, seat, random.Random(0))
        return self.advisor.rank(game, state, seat)

    def prospects(self, state: Any) -> tuple[float, ...]:
        teams = traits_of(self.game).teams
        if len(teams) == 2:  # The two chances add up to 1, so one call is enough.
            first = float(self.advisor.win_chance(self.game, state, teams[0][0]))
            chances = [first, 1 - first]
        else:
            chances = [float(self.advisor.win_chance(self.game, state, team[0])) for team in teams]
        by_seat = {s: chance for team, chance in zip(teams, chances, strict=True) for s in team}
        return tuple(by_seat[seat] for seat in range(self.game.players))


@attrs.frozen
class _ScoreAnalyst:
    advisor: ScoreAdvisor

    def rank(self, state: Any, seat: int) -> Sequence[Advice]:
        costs = self.advisor.costs(state)
        return [Advice(action=action, cost=cost, reason="") for action, cost in costs.items()]

    def prospects(self, state: Any) -> tuple[float, ...]:
        return (float(self.advisor.expected_score(state)),)
