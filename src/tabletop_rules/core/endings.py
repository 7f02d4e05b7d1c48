"""How a game ended, in words."""

from collections.abc import Sequence

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import listing
from tabletop_rules.core.protocols import Outcome

# An outcome does not know its game, so these are worded to fit any game that has such a reason.
_REASONS = {
    "rows-locked": "Two rows are locked.",
    "penalties": "The last penalty is taken.",
    "tokens-out": "The last token is placed.",
    "series-complete": "The last game is played.",
    "line": "A line is complete.",
    "opponent-line": "The move completed a line for the other side.",
    "repetition": "A position came up too often.",
    "move-limit": "The limit of moves is reached.",
    "resigned": "The game is given up.",
}


def announce(outcome: Outcome, names: Sequence[str]) -> str:
    """Say why a game ended, and who won."""
    return f"{why_it_ended(outcome)} {who_won(outcome, names)}"


def why_it_ended(outcome: Outcome) -> str:
    """Put an outcome's reason as a sentence."""
    if outcome.sentence:
        return printable(outcome.sentence)
    spaced = printable(outcome.reason.replace("-", " ")).rstrip(".")
    return _REASONS.get(outcome.reason) or (f"Game over: {spaced}." if spaced else "Game over.")


def who_won(outcome: Outcome, names: Sequence[str]) -> str:
    """Name the winners, with the scores if those are what won it."""
    winners, scores = outcome.winners, outcome.scores or ()
    if len(scores) == 1 and winners:
        return f"{names[0]} scores {scores[0]}."
    if not winners:
        return "It is a draw."
    won = f"{listing((names[seat] for seat in winners), 'and')} {'win' if winners[1:] else 'wins'}"
    ours = {score for seat, score in enumerate(scores) if seat in winners}
    others = sorted((n for seat, n in enumerate(scores) if seat not in winners), reverse=True)
    if not scores or ours != {max(scores)} or outcome.reason == "resigned":
        return f"{won}."
    if not others:
        return f"{won}, with {max(scores)} each."
    return f"{won}, {max(scores)} to {listing(others, 'and')}."
