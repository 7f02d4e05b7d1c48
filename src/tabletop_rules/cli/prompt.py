"""Reads input lines without editing or completion, for example from a pipe."""

import io
import os
import sys
from collections.abc import Sequence


class Prompt:
    """Reads lines with `input`. `is_typed` is true if standard input is a terminal."""

    def __init__(self) -> None:
        self.is_typed = sys.stdin is not None and sys.stdin.isatty()

    def read(self, label: str, completions: Sequence[str] = ()) -> str:
        """Wait for a line. Raises `EOFError` at the end of the input."""
        return input(label)

    def forget(self) -> None:
        """Clear the input history, to hide it from the next player. This class keeps none."""

    def read_if_sent(self) -> str:
        """Return a line that is already in the pipe, or else "". This never blocks."""
        try:
            descriptor = sys.stdin.fileno()
        except io.UnsupportedOperation:  # An in-memory stream, which cannot block.
            return sys.stdin.readline()
        try:
            was_blocking = os.get_blocking(descriptor)
            os.set_blocking(descriptor, False)
            try:
                return sys.stdin.readline()
            finally:
                os.set_blocking(descriptor, was_blocking)
        except (OSError, AttributeError):  # No data yet, or no non-blocking reads on Windows.
            return ""
