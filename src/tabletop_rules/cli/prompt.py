"""Reading lines plainly, as from a pipe."""

import io
import os
import sys
from collections.abc import Sequence


class Prompt:
    """Reads standard input as it comes."""

    def __init__(self) -> None:
        self.is_typed = sys.stdin is not None and sys.stdin.isatty()

    def read(self, label: str, completions: Sequence[str] = ()) -> str:
        """Wait for a line. Raises `EOFError` when there are no more."""
        return input(label)

    def forget(self) -> None:
        """Forget the lines so far, which the next person must not recall."""

    def read_if_sent(self) -> str:
        """Return a line that is already in the pipe, or else "". Its writer may never close it."""
        try:
            descriptor = sys.stdin.fileno()
        except io.UnsupportedOperation:  # Text in memory, which cannot keep us waiting.
            return sys.stdin.readline()
        try:
            was_blocking = os.get_blocking(descriptor)
            os.set_blocking(descriptor, False)
            try:
                return sys.stdin.readline()
            finally:
                os.set_blocking(descriptor, was_blocking)
        except (OSError, AttributeError):  # Nothing is there, or Windows cannot tell.
            return ""
