"""The pass action, which Qwixx and Quixo share."""

from typing import Final, final

import attrs


@final
@attrs.frozen(repr=False)
class Pass:
    """The type of `PASS`."""

    def __repr__(self) -> str:
        return "PASS"

    def __str__(self) -> str:
        return "pass"

    def __reduce__(self) -> str:
        # Keeps `action is PASS` true across processes.
        return "PASS"


PASS: Final = Pass()
"""The action that crosses or moves nothing. It is written `pass`."""
