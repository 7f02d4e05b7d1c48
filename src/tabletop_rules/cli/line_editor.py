"""Reading lines on a terminal, with history and completion."""

import re
from collections.abc import Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.shortcuts import CompleteStyle

from tabletop_rules.cli.prompt import Prompt

_KEYS = KeyBindings()


@_KEYS.add(Keys.BracketedPaste)
def _paste(event: KeyPressEvent) -> None:
    """Enter the first pasted line as if it were typed, and leave the rest for the next prompt."""
    line, *rest = re.split(r"[\r\n]\s*", event.data, maxsplit=1)
    event.current_buffer.insert_text(line)
    if rest:
        event.key_processor.feed(KeyPress(Keys.BracketedPaste, rest[0]), first=True)
        if event.current_buffer.text.strip():
            event.current_buffer.validate_and_handle()


class LineEditor(Prompt):
    """A prompt where the Up key recalls a line, and Tab completes an answer or a command."""

    def __init__(self) -> None:
        self.is_typed = True
        self.forget()

    def forget(self) -> None:
        """Start with an empty history."""
        # A completion menu would reserve lines below the prompt, and push a sheet off the screen.
        self._session = PromptSession[str](
            complete_style=CompleteStyle.READLINE_LIKE,
            reserve_space_for_menu=0,
            key_bindings=_KEYS,
            enable_suspend=True,
        )

    def read(self, label: str, completions: Sequence[str] = ()) -> str:
        """Wait for a line. Raises `EOFError` on Ctrl-D."""
        return self._session.prompt(label, completer=_Answers(completions), handle_sigint=False)


class _Answers(Completer):
    def __init__(self, answers: Sequence[str]) -> None:
        self._answers = answers

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        """Complete the whole line, or else the text after a comma. Names may contain commas."""
        line = document.text_before_cursor
        for start in re.finditer(r"^\s*|,\s*", line):
            begun = line[start.end() :]
            found = [each for each in self._answers if each.lower().startswith(begun.lower())]
            if found:
                yield from (Completion(answer, -len(begun)) for answer in found)
                return
