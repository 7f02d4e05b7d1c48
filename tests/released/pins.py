"""The whole games that each release has pinned."""

import json
from pathlib import Path

from tabletop_rules import Record, load

FOLDER = Path(__file__).parent
GAMES = {
    f"{path.stem}-{pin['record']['game']}-{number}": pin
    for path in sorted(FOLDER.glob("games-*.jsonl"))
    for number, pin in enumerate(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
}


def opened(pin):
    record = Record.from_json(json.dumps(pin["record"]))
    return record, load(record.game, **record.options)
