"""`review`, which checks its arguments and runs the steps in order."""

from tabletop_rules.hosting.record import Record
from tabletop_rules.players.basic import Bot
from tabletop_rules.studies.reviews.count import Review, best_advisor, review_by
from tabletop_rules.studies.reviews.play import Replayed


def review(record: Record, advisor: Bot | None = None) -> Review:
    """Go through a game, finished or not, and find what each choice cost against the best.

    Args:
        record: The game.
        advisor: The bot that judges: a solution, an expert, a `QwixxBot`, or any bot that has
            `rank` and `win_chance` as the experts do. By default it is the perfect solution if
            there is one, else the expert, else `QwixxBot`, else a search. Solutions and Quixo's
            expert need the `fast` extra, and their first use may take half a minute.

    Raises:
        RecordError: The record does not replay.
        UnsupportedError: The given advisor does not cover the game.
        OptionError: `record` is not a record, or `advisor` cannot judge choices.

    Examples:
        >>> from tabletop_rules import Table, bots
        >>> table = Table("qwixx", manual_dice=True)
        >>> _ = table.play(table.waiting_for[0], "W1 W1 R2 Y6 G3 B3")
        >>> _ = table.play(0, "R2"), table.play(1, "pass"), table.play(0, "Y7")
        >>> [worst] = bots.review(table.record, bots.QwixxBot()).costliest(0)
        >>> print(worst.move, worst.action, worst.best)
        4 Y7 R3
    """
    played = Replayed.of(record)
    return review_by(best_advisor(played) if advisor is None else advisor, played)
