"""Writing to the terminal. Nothing is read as markup, so users' text stays text."""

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

# The words and letters that are shown in color, whichever game draws them.
_COLORS = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
_STYLES = {
    **{rf"(?m)^  {name} .*$": name for name in _COLORS.values()},
    **{rf"\b{letter}\d+\b": name for letter, name in _COLORS.items()},
    r" --(?!\S)": "dim",
    r"(?<![\w(])X\d?\b(?![:)])|LOCKED": "bold",
}


def ignore_senseless_size() -> None:
    """Drop a `COLUMNS` or `LINES` that is no size. Given 0, Rich would print nothing at all."""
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
    """Print some sentences, wrapped to the width of a terminal."""
    out = console()
    out.print(_text(text), style=style, soft_wrap=not out.is_terminal)


def say_together(sentences: Sequence[tuple[str, str]]) -> None:
    """Print sentences as one paragraph, each in its style."""
    out = console()
    paragraph = Text(" ").join(
        Text.assemble((_text(text).plain, style)) for text, style in sentences
    )
    out.print(paragraph, soft_wrap=not out.is_terminal)


def say_or_page(paragraphs: Sequence[tuple[str, str]]) -> None:
    """Print paragraphs, each in its style. If they are taller than the terminal, use its pager."""
    out = console()
    height = sum(len(_text(text).wrap(out, out.width)) for text, _ in paragraphs)
    is_too_tall = out.is_terminal and sys.stdin.isatty() and height >= out.height
    with out.pager() if is_too_tall else contextlib.nullcontext():
        for text, style in paragraphs:
            out.print(_text(text), style=style, soft_wrap=not out.is_terminal)


def say_unwrapped(text: str) -> None:
    """Print text that is meant to be copied, so must gain no line breaks."""
    console().print(Text(printable(text)), soft_wrap=True)


def complain(problem: str) -> None:
    """Print a failure as one line."""
    print(f"tabletop-rules: {printable(' '.join(problem.split()))}", file=sys.stderr)


@contextlib.contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Show a bar while standard error is a terminal, and give the function that advances it."""
    stderr = Console(stderr=True)
    with Progress(console=stderr, transient=True, disable=not stderr.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)


def clear_screen() -> None:
    """Wipe a terminal, and what has scrolled off it. A pipe is left alone."""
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
    """Print a state, with its result if the game does not draw one."""
    show_picture(render_text(game, state, names))
    if not isinstance(game, TextDrawable) and (outcome := game.outcome(state)) is not None:
        say(outcome_sentence(outcome, seat_names(names, game.players)))
