"""The command as a process of its own, and the records that it reads and writes."""

import sys

from tabletop_rules import Record
from tests.helpers import ROOT

COMMAND = [sys.executable, "-m", "tabletop_rules.cli"]
FINISHED = str(ROOT / "tests" / "fixtures" / "quixo.record.json")


def moves(path):
    return [text for _, text in Record.open(path).moves]
