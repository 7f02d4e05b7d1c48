"""Says in a few words what a move of Quixo does, from the board alone."""

from collections.abc import Sequence
from typing import Any

from tabletop_rules.quixo import PASS, Move, Quixo, QuixoAction, judge_lines


def reason_for(game: Quixo, state: Any, action: QuixoAction) -> str:
    """Return a phrase for a legal action of the seat whose turn it is, or "" if it has none."""
    team = game.seating.team(state.turn)
    after = game.apply(state, action)
    if (outcome := game.outcome(after)) is not None:
        if not outcome.winners:
            return "ends the game in a draw"
        return "wins in 1" if state.turn in outcome.winners else "loses in 1"
    if after.turn not in team and _can_win(game, after):
        return "loses in 2"
    if not isinstance(action, Move):
        # A rule may allow a pass at will, or add an action of which nothing is known.
        is_forced = action is PASS and list(game.actions(state)) == [PASS]
        return "no cube may be taken" if is_forced else ""

    phrases = []
    before, now = _cubes(state, team), _cubes(after, team)
    if game.judge is judge_lines:  # Under another judge, lines may be worth anything.
        if stopped := _stopped_line(game, state, after):
            phrases.append(f"stops a line on {line_name(_cells(game, stopped))}")
        grown = [line for line in game.line_bitboards if _on(line, now) > max(_on(line, before), 1)]
        if grown:
            longest = max(grown, key=lambda line: _on(line, now))
            count = _on(longest, now)
            phrases.append(f"makes {count} of {game.size} on {line_name(_cells(game, longest))}")
    gains = now.bit_count() > before.bit_count()
    if not phrases and game.judge is judge_lines:
        return _quiet_move(game, state, after, action.put, gains=gains)
    return "; ".join(phrases + ["gains a cube"] * gains) or "moves a cube without gaining one"


def _quiet_move(game: Quixo, state: Any, after: Any, put: str, *, gains: bool) -> str:
    """Say what a move does that lengthens no line."""
    for lacking in range(2, game.size - 1):
        if line := _stopped_line(game, state, after, lacking):
            return f"breaks up {game.size - lacking} on {line_name(_cells(game, line))}"
    if not gains:
        return "moves a cube without gaining one"
    through = [cells for line in game.line_bitboards if put in (cells := _cells(game, line))]
    if len(through) > 2:
        return f"takes the corner {put}, which is on three lines"
    inward = next(cells for cells in through if put in (cells[0], cells[-1]))
    return f"starts a line on {line_name(inward)}"


def _can_win(game: Quixo, state: Any) -> bool:
    outcomes = (game.outcome(game.apply(state, action)) for action in game.actions(state))
    return any(outcome is not None and state.turn in outcome.winners for outcome in outcomes)


def _stopped_line(game: Quixo, state: Any, after: Any, lacking: int = 1) -> int:
    """Return a line in which a rival lacked so many cubes and now lacks more, or else 0."""
    teams = {game.seating.team(seat) for seat in range(game.players)}
    for rivals in sorted(teams - {game.seating.team(state.turn)}):
        before, now = _cubes(state, rivals), _cubes(after, rivals)
        for line in game.line_bitboards:
            if _on(line, now) < _on(line, before) == game.size - lacking:
                return line
    return 0


def _cubes(state: Any, team: tuple[int, ...]) -> int:
    return sum(state.bitboards[seat] for seat in team)


def _on(line: int, cubes: int) -> int:
    return (line & cubes).bit_count()


def _cells(game: Quixo, line: int) -> list[str]:
    return [name for cell, name in enumerate(game.cells) if line >> cell & 1]


def line_name(cells: Sequence[str]) -> str:
    """Name the rank, file or diagonal that has these cells."""
    first, last = cells[0], cells[-1]
    if first[0] == last[0]:
        return f"file {first[0]}"
    return f"rank {first[1]}" if first[1] == last[1] else f"the diagonal from {first} to {last}"
