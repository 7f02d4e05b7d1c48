"""What type checkers and code generators make of the types and schemas. These need npm too."""

import subprocess
import sys

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.browser

SCHEMAS = ROOT / "src/tabletop_rules/schemas"
USER = """\
from typing import cast
from tabletop_rules import Table
from tabletop_rules.types import QwixxEvent, QwixxTableView
table = Table("qwixx")
view = cast(QwixxTableView, table.view(0))
event = cast(QwixxEvent, table.events()[0].as_dict())
print(view["ticket"], view["sheets"][0]["rows"][0]["cells"][0]["number"] + 1)
print(view["tikcet"])
if event["kind"] == "crossed":
    print(event["data"]["cell"].lower())
    print(event["data"]["row"])
"""
CLIENT = """\
import type {QwixxEvent} from "./qwixx-event";
export const cell = (e: QwixxEvent): string => (e.kind === "crossed" ? e.data.cell : "");
// @ts-expect-error
export const row = (e: QwixxEvent): number => (e.kind === "crossed" ? e.data.row : 0);
"""


def output(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


def test_the_schemas_are_those_of_the_types(tmp_path):
    assert output(sys.executable, ROOT / "tools/schemas.py", tmp_path, cwd=tmp_path) == (0, "")
    stale = [p.name for p in tmp_path.iterdir() if p.read_text() != (SCHEMAS / p.name).read_text()]
    assert stale == [], "Run: python tools/schemas.py"


def test_a_misspelled_key_fails_mypy_and_pyright(tmp_path, node_modules):
    (tmp_path / "user.py").write_text(USER)
    pyright = [node_modules / ".bin/pyright", "--pythonpath", sys.executable]
    for checker in ([sys.executable, "-m", "mypy", "--strict"], pyright):
        _, said = output(*checker, "user.py", cwd=tmp_path)
        lines = [line.split(":")[1] for line in said.splitlines() if " error: " in line]
        assert lines == ["8", "11"], said


def test_typescript_gets_a_union_by_kind(tmp_path, node_modules):
    for name in ("qwixx-event", "quixo-event", "qwixx-view", "refusal"):
        schema = SCHEMAS / f"{name}.schema.json"
        assert output(node_modules / ".bin/json2ts", schema, f"{name}.d.ts", cwd=tmp_path)[0] == 0
    (tmp_path / "client.ts").write_text(CLIENT)
    tsc = node_modules / ".bin/tsc"
    assert output(tsc, "--strict", "--noEmit", "client.ts", cwd=tmp_path) == (0, "")


def test_pydantic_models_keep_an_events_data(tmp_path):
    generator = [sys.executable, "-m", "datamodel_code_generator", "--input-file-type=jsonschema"]
    arguments = ["--output=models.py", "--output-model-type=pydantic_v2.BaseModel"]
    schema = f"--input={SCHEMAS / 'qwixx-event.schema.json'}"
    assert output(*generator, schema, *arguments, cwd=tmp_path)[0] == 0
    program = """
from models import QwixxEvent
print(QwixxEvent.model_validate({"kind": "locked", "seat": 1, "data": {"row": 2}}).root.data.row)
"""
    assert output(sys.executable, "-c", program, cwd=tmp_path) == (0, "2\n")
