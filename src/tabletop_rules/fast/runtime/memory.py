"""The refusal of a size that does not fit in memory."""

import contextlib
import sys
from collections.abc import Iterator

import numpy as np

from tabletop_rules.errors import OptionError


@contextlib.contextmanager
def room_for(size_in_bytes: int, refusal: str) -> Iterator[None]:
    """Guard a block that fills at least so much memory. If there is less, raise an OptionError."""
    try:
        # Asked for in parts, too much would be granted, and the process killed as it filled them.
        np.empty(min(size_in_bytes, sys.maxsize), np.uint8)
        yield
    except MemoryError:
        raise OptionError(refusal) from None
