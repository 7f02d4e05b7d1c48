"""`review`, which replays a record and has an advisor rate its choices."""

from tabletop_rules.hosting.record import Record
from tabletop_rules.players.basic import Bot
from tabletop_rules.studies.reviews.count import best_advisor, review_by
from tabletop_rules.studies.reviews.play import Replayed
from tabletop_rules.studies.reviews.report import Review


def review(record: Record, advisor: Bot | None = None) -> Review:
    """Replay a game, finished or not, and measure how much each choice lost against the best one.

    Args:
        record: The record of the game.
        advisor: The bot that rates the choices: a solution, an expert, a `QwixxBot`, a `QuixoBot`,
            or any bot with `rank` and `win_chance` methods. The default is the first of these that
            supports the game: its own bot, a solution, an expert, `QwixxBot` or `QuixoBot`, or
            random playouts. Solutions and Quixo's expert need the `fast` extra, and their first use
            may take half a minute. A forced result overrides the advisor's estimate.

    Raises:
        RecordError: The record cannot be replayed, for example because a move is illegal.
        UnsupportedError: `advisor` does not support the game.
        OptionError: `record` is not a `Record`, or `advisor` cannot rate choices.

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
