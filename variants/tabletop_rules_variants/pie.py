"""Quixo with the pie rule, which offsets the first player's advantage on small boards."""

from collections.abc import Iterator

import attrs

from tabletop_rules import IllegalActionError, OptionError
from tabletop_rules.quixo import Effect, Play, Quixo, Rule, SetCube, Setup, Turn


@attrs.frozen
class Pie(Rule):
    """Instead of making their first move, the second player may take over the opponent's cube."""

    def check(self, setup: Setup, /) -> None:
        if setup.players != 2:
            raise OptionError("The pie rule is for two players.")

    def choices(self, setup: Setup, /) -> Iterator[str]:
        yield "swap"

    def offers(self, turn: Turn, /) -> Iterator[str]:
        # A player with no cubes must mark a blank cube. So the first player has one cube and the
        # second has none only right after the opening move.
        if turn.seat != (first := turn.setup.first_player):
            cubes = turn.board.bitboards
            if cubes[first].bit_count() == 1 and not cubes[turn.seat]:
                yield "swap"

    def prompts(self, turn: Turn, /) -> Iterator[str]:
        if list(self.offers(turn)):
            [cell] = turn.board.cells_of(first := turn.setup.first_player)
            yield (
                f"In place of this move you may swap: the cube on {cell} becomes yours, and "
                f"{{{first}}} moves next."
            )

    def explains(self, play: Play, /) -> IllegalActionError | None:
        message = "Only the second player may swap, in place of their first move."
        error = IllegalActionError("not-offered", message, {"action": "swap"})
        return error if play.action == "swap" else None

    def after_choice(self, play: Play, /) -> Iterator[Effect]:
        for cell in play.board.cells_of(play.setup.first_player):
            yield SetCube(cell, play.seat)


def pie(
    *,
    size: int = 5,
    first_player: int = 0,
    move_limit: int | None = None,
    repetitions: int | None = None,
) -> Quixo:
    """Quixo in which the second player may take over the first move."""
    return Quixo(
        size=size,
        first_player=first_player,
        move_limit=move_limit,
        repetitions=repetitions,
        rules=[Pie()],
    )
