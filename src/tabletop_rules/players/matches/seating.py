"""Which bot has which seat in a match."""

from collections.abc import Sequence

from tabletop_rules._support.wording import counted
from tabletop_rules.errors import OptionError


def first_seating(teams: Sequence[Sequence[int]], bots: int) -> tuple[int, ...]:
    """Return the bot in each seat for a match's first game. Bots count from 0.

    Fewer bots than seats are dealt round the table, or else round the teams. Either way partners
    get the same bot, since two bots in one team would both be credited with its wins.
    """
    team_of = {seat: number for number, team in enumerate(teams) for seat in team}
    seats = range(len(team_of))
    if bots == len(seats):
        return tuple(seats)
    if bots and len(seats) % bots == 0:
        round_the_table = tuple(seat % bots for seat in seats)
        if all(len({round_the_table[seat] for seat in team}) == 1 for team in teams):
            return round_the_table
    if bots and len(teams) % bots == 0:
        return tuple(team_of[seat] % bots for seat in seats)
    places = counted(len(seats), "seat")
    if len(teams) < len(seats):
        places += f" in {counted(len(teams), 'team')}"
    raise OptionError(f"This game has {places}, which {bots} bots cannot share evenly.")
