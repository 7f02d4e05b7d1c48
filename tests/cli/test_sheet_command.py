import errno
import os
import re
from pathlib import Path

import pytest

from tabletop_rules import load
from tabletop_rules.cli.sheet import sheet
from tabletop_rules.core import registry
from tabletop_rules.qwixx import Counter, Layout, Qwixx, Rule, draw_blank_svg
from tests.effort import slow_except
from tests.helpers import SHIPPED, registered

ON_SHEETS = [name for name in SHIPPED if isinstance(load(name), Qwixx)]


def texts(page):
    return re.findall(r"<text[^>]*>([^<]*)", page.partition("</svg>")[0])


@pytest.mark.parametrize("name", slow_except(ON_SHEETS, "qwixx", "qwixx-bonus-b"))
def test_a_page_has_several_sheets_with_no_zero_and_nothing_to_click(command, name):
    page = command(f"sheet {name} -")
    assert (page.count("<svg") >= 4, "data-action" in page) == (True, False)
    assert ("0" in texts(page), {"Name", "78", "total"} <= set(texts(page))) == (False, True)


@pytest.mark.parametrize(("name", "most"), [("qwixx", 78), ("qwixx-big-points", 120)])
def test_the_scoring_table_goes_as_far_as_a_row_counts(command, name, most):
    assert max(int(text) for text in texts(command(f"sheet {name} -")) if text.isdecimal()) == most


def test_each_seat_gets_its_own_sheet(command):
    page = command("sheet qwixx-characters - -p 5")
    assert all(name in page for name in ("Double Dutch", "Magic Mike", "Miss Take"))


def test_a_strangers_variant_is_printed_with_its_tracks(command):
    class Coins(Rule):
        def counters(self, setup):
            yield Counter("coins", 99, points=1, title="<b>coins")

    layout = Layout(["R2 R3 R4", "B4 B3 B2"], sides=2, crosses_to_lock=1)
    with registered("mine", lambda: Qwixx(layout=layout, rules=[Coins()])):
        assert {"&lt;b&gt;coins", "coins", "10"} <= set(
            texts(command("sheet mine - --paper Letter"))
        )


def test_it_replaces_no_file_and_refuses_a_game_without_sheets(command):
    assert "Wrote qwixx.html" in command("sheet qwixx")
    Path("qwixx.html").write_text("mine")
    assert "exists" in command("sheet qwixx", fails=True)
    assert Path("qwixx.html").read_text() == "mine"
    assert "not played on score sheets" in command("sheet quixo", fails=True)


def test_a_plugins_name_cannot_lead_out_of_the_folder(command, monkeypatch):
    source = registry.Source("theirs", lambda: Qwixx)
    monkeypatch.setattr(registry, "_plugins", lambda: {"../x\x07": [source]})
    command(["sheet", "../x\x07"])
    assert "\x07" not in Path("---x-.html").read_text()


def test_a_page_that_cannot_be_finished_is_not_left_behind(command, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert ("No space" in command("sheet qwixx", fails=True), os.listdir()) == (True, [])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("qwixx", ["With 5 crosses in a row", "everyone may cross the sum of the white dice"]),
        ("qwixx-longo", ["With 6 crosses in a row", "last 2 cells", "Lucky numbers", "fewest"]),
        ("qwixx-double-a", ["With 7 crosses in a row", "second time, in its small box"]),
        ("qwixx-connected-steps", ["Sheet A.", "Sheet B.", "as a fifth row"]),
    ],
)
def test_a_sheet_has_the_rules_to_play_from(capsys, name, words):
    sheet(name, Path("-"))
    printed = " ".join(re.findall(r"<text[^>]*>([^<]*)", capsys.readouterr().out))
    assert [each for each in words if each not in printed] == []


def test_each_cell_that_takes_a_second_cross_has_a_box_for_it():
    def boxes(name):
        return draw_blank_svg(load(name).initial_state().sheets[0]).count('width="13"')

    assert [boxes(name) for name in ("qwixx", "qwixx-double-a", "qwixx-double-b")] == [0, 40, 16]
