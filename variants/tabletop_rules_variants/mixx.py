"""Qwixx Mixx: two sheets, one with mixed colors and one with mixed numbers."""

from typing import Any, Final

from tabletop_rules.qwixx import Layout, Qwixx

MIXX_COLORS: Final = Layout(
    [
        "Y2  Y3  Y4  B5 B6 B7 G8 G9 G10 R11 R12",
        "R2  R3  G4  G5 G6 G7 B8 B9 Y10 Y11 Y12",
        "B12 B11 B10 Y9 Y8 Y7 R6 R5 R4  G3  G2",
        "G12 G11 R10 R9 R8 R7 Y6 Y5 B4  B3  B2",
    ]
)
"""The sheet of `qwixx-mixx-colors`."""

MIXX_NUMBERS: Final = Layout(
    [
        "R10 R6  R2  R8  R3  R4 R12 R5  R9  R7  R11",
        "Y9  Y12 Y4  Y6  Y7  Y2 Y5  Y8  Y11 Y3  Y10",
        "G8  G2  G10 G12 G6  G9 G7  G4  G5  G11 G3",
        "B5  B7  B11 B9  B12 B3 B8  B10 B2  B6  B4",
    ]
)
"""The sheet of `qwixx-mixx-numbers`."""


def mixx_colors(**options: Any) -> Qwixx:
    """Qwixx with the colors changing along each row."""
    return Qwixx(layout=MIXX_COLORS, **options)


def mixx_numbers(**options: Any) -> Qwixx:
    """Qwixx with each row's numbers shuffled."""
    return Qwixx(layout=MIXX_NUMBERS, **options)
