"""Play, save and draw every game, with nothing installed but the wheel."""

import random
from importlib.resources import files

from tabletop_rules import Record, Table, available

assert len(available()) >= 10, available()
for package in ("tabletop_rules", "tabletop_rules_variants"):
    assert "site-packages" in str(files(package))
    assert files(package).joinpath("py.typed").is_file()

rng = random.Random(1)
for name in available():
    table = Table(name, seed=1)
    while table.waiting_for:
        seat = rng.choice(table.waiting_for)
        table.play(seat, str(rng.choice(table.actions(seat))))
    assert Table.resume(Record.from_json(table.record.to_json())).state == table.state
    print(f"{name}: {str(table).splitlines()[-1]}")
