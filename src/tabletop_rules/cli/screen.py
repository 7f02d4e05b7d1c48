"""Terminal output. Rich markup is turned off, so that users' text is printed literally."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from tabletop_rules._support.text import isolated, printable, seat_names
from tabletop_rules.core.generic import render_text
from tabletop_rules.core.protocols import Game, TextDrawable
from tabletop_rules.core.views import outcome_sentence

# Row names and cells such as R7 are colored by regex, in any game's drawing.
_COLORS = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
_STYLES = {
    **{rf"(?m)^  {name} .*$": name for name in _COLORS.values()},
    **{rf"\b{letter}\d+\b": name for letter, name in _COLORS.items()},
    r" --(?!\S)": "dim",
    r"(?<![\w(])X\d?\b(?![:)])|LOCKED": "bold",
}


def unset_invalid_size() -> None:
    """Unset `COLUMNS` or `LINES` if it is not a positive integer. At 0, Rich prints nothing."""
    for name in ("COLUMNS", "LINES"):
        size = os.environ.get(name, "")
        if not (size.isdecimal() and int(size) > 0):
            os.environ.pop(name, None)


def console() -> Console:
    """Return a console on the current standard output."""
    return Console(markup=False, emoji=False, highlight=False)


def _text(text: str) -> Text:
    return Text(isolated("\n".join(map(printable, text.split("\n")))))


def say(text: str = "", style: str | None = None) -> None:
    """Print text, word-wrapped if standard output is a terminal."""
    out = console()
    out.print(_text(text), style=style, soft_wrap=not out.is_terminal)


def say_together(sentences: Sequence[tuple[str, str]]) -> None:
    """Print `(text, Rich style)` pairs as one paragraph."""
    out = console()
    paragraph = Text(" ").join(
        Text.assemble((_text(text).plain, style)) for text, style in sentences
    )
    out.print(paragraph, soft_wrap=not out.is_terminal)


def say_or_page(paragraphs: Sequence[tuple[str, str]]) -> None:
    """Print `(text, Rich style)` paragraphs, through a pager if they overflow the terminal."""
    out = console()
    height = sum(len(_text(text).wrap(out, out.width)) for text, _ in paragraphs)
    is_too_tall = out.is_terminal and sys.stdin.isatty() and height >= out.height
    with out.pager() if is_too_tall else contextlib.nullcontext():
        for text, style in paragraphs:
            out.print(_text(text), style=style, soft_wrap=not out.is_terminal)


def say_unwrapped(text: str) -> None:
    """Print text without wrapping it, so that the user can copy and paste it."""
    console().print(Text(printable(text)), soft_wrap=True)


def print_error(problem: str) -> None:
    """Print an error message as one line on standard error."""
    print(f"tabletop-rules: {printable(' '.join(problem.split()))}", file=sys.stderr)


@contextlib.contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Show a progress bar if standard error is a terminal. Yield a function that advances it."""
    stderr = Console(stderr=True)
    with Progress(console=stderr, transient=True, disable=not stderr.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)


def clear_screen() -> None:
    """Clear the terminal and its scrollback. Do nothing if the output is not a terminal."""
    out = console()
    if out.is_terminal and not out.is_dumb_terminal:
        out.clear()
        out.file.write("\x1b[3J")
        out.file.flush()


def show_picture(text: str) -> None:
    """Print a drawing, in color where that is possible."""
    picture = _text(text)
    for pattern, style in _STYLES.items():
        picture.highlight_regex(pattern, style)
    console().print(picture, soft_wrap=True)


def show(game: Game[Any, Any], state: Any, names: Sequence[str] | None = None) -> None:
    """Print a state. For a game that is not `TextDrawable`, also print the result, if any."""
    show_picture(render_text(game, state, names))
    if not isinstance(game, TextDrawable) and (outcome := game.outcome(state)) is not None:
        say(outcome_sentence(outcome, seat_names(names, game.players)))
