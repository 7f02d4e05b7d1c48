"""What a sheet or a state asks of the formats, when it stores or draws itself."""

import abc
from typing import Any, ClassVar

from tabletop_rules.qwixx.model.sheet_data import SheetData


class Formats(abc.ABC):
    """Like `Referee`, an interface that lets the model use a layer above it without knowing it."""

    installed: ClassVar["Formats"]

    @abc.abstractmethod
    def dump_sheet(self, sheet: SheetData) -> dict[str, Any]:
        """Write a lone sheet as JSON data."""

    @abc.abstractmethod
    def load_sheet(self, like: SheetData, data: object) -> SheetData:
        """Read a stored lone sheet, with the layout and rules of another sheet."""

    @abc.abstractmethod
    def sheet_view(self, sheet: SheetData) -> dict[str, Any]:
        """Describe a lone sheet."""

    @abc.abstractmethod
    def sheet_text(self, sheet: SheetData, name: str) -> str:
        """Draw a lone sheet as text."""

    @abc.abstractmethod
    def sheet_svg(self, sheet: SheetData, name: str) -> str:
        """Draw a lone sheet as SVG."""

    @abc.abstractmethod
    def position_svg(self, position: Any) -> str:
        """Draw a `QwixxPosition` as SVG, without its game."""
