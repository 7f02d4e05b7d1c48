"""Lets sheets and states store and draw themselves, by filling in the model's `Formats`."""

from typing import Any

from tabletop_rules._support.text import printable, seat_names
from tabletop_rules.core.turns import written_actor
from tabletop_rules.core.views import outcome_data
from tabletop_rules.qwixx.drawing import text
from tabletop_rules.qwixx.drawing.svg import table as svg
from tabletop_rules.qwixx.engine.pad import SeatReferee
from tabletop_rules.qwixx.model.formats import Formats
from tabletop_rules.qwixx.model.sheet_data import SheetData
from tabletop_rules.qwixx.model.state import QwixxPosition
from tabletop_rules.qwixx.storage import sheets as sheet_storage
from tabletop_rules.qwixx.views import table as view


def _referee(sheet: SheetData) -> SeatReferee:
    assert isinstance(sheet.referee, SeatReferee)
    return sheet.referee


class _Formats(Formats):
    def dump_sheet(self, sheet: SheetData) -> dict[str, Any]:
        return sheet_storage.dump_lone_sheet(_referee(sheet), sheet)

    def load_sheet(self, like: SheetData, data: object) -> SheetData:
        return sheet_storage.load_lone_sheet(_referee(like), data)

    def sheet_view(self, sheet: SheetData) -> dict[str, Any]:
        referee = _referee(sheet)
        actions = list(map(str, referee.possible_actions(sheet)))
        described = view.sheet_view(referee.book, referee.alone(sheet), referee.seat, actions)
        return described | {"actions": actions}

    def sheet_text(self, sheet: SheetData, name: str) -> str:
        return text.draw_sheet(self.sheet_view(sheet), printable(name))

    def sheet_svg(self, sheet: SheetData, name: str) -> str:
        return svg.draw_sheet(self.sheet_view(sheet), printable(name))

    def position_svg(self, position: QwixxPosition) -> str:
        basic = {
            "viewer": None,
            "waiting_for": list(map(written_actor, position.waiting)),
            "actions": [],
            "outcome": position.outcome and outcome_data(position.outcome),
        }
        whole = view.table_view(position.rulebook, position, basic)
        return svg.draw(whole, seat_names(None, len(position.sheets)))


Formats.installed = _Formats()
