import errno
import json
import os
import stat

import attrs
import jsonschema
import pytest

from tabletop_rules import CHANCE, Record, RecordError, Table, load
from tests.helpers import ROOT, SCHEMAS, SHIPPED, Race, message, registered

FIXTURES = ROOT / "tests" / "fixtures"
SCHEMA = json.loads((SCHEMAS / "record.schema.json").read_text())
DATA = {
    "format": 1,
    "game": "qwixx",
    "rules": 1,
    "options": {"players": 2},
    "start": None,
    "moves": [["chance", "W3 W4 R2 Y5 G1 B6"], [1, "pass"], [0, "R7"]],
    "outcome": None,
    "meta": {"names": ["Zoë", "Kai"]},
}
TEXT = json.dumps(DATA, ensure_ascii=False, indent=1)
RECORD = Record.from_json(TEXT)


def replayed(**changes):
    return list(Record.from_json(json.dumps(DATA | changes)).states())


def test_the_format():
    assert json.loads(RECORD.to_json()) == DATA
    assert RECORD.moves[0] == (CHANCE, "W3 W4 R2 Y5 G1 B6")
    assert [state.phase for state in RECORD.states()] == ["roll", "white", "white", "color"]
    jsonschema.validate(DATA, SCHEMA)


def test_only_format_game_and_moves_are_required_and_reading_loads_nothing():
    least = {"format": 1, "game": "not-installed", "moves": []}
    assert Record.from_json(json.dumps(least)) == Record(game="not-installed")
    jsonschema.validate(least, SCHEMA)
    assert json.loads(Record(game="x").to_json())["moves"] == []


def test_a_record_never_holds_the_seed():
    assert "987654321" not in Table("qwixx", seed=987654321).record.to_json()


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.record.json")), ids=lambda path: path.name)
def test_files_from_earlier_releases_open_whole(path):
    """Never edit or remake these fixtures: they stand for what users have stored."""
    record, data = Record.open(path), json.loads(path.read_bytes())
    jsonschema.validate(data, SCHEMA)
    assert json.loads(record.to_json()) == data
    game, states = load(record.game, **record.options), list(record.states())
    assert game.outcome(states[-1]) == record.outcome is not None
    stored = json.loads(path.with_name(path.name.replace(".record", ".state")).read_bytes())
    assert game.load_state(stored) == states[record.meta["stored_after"]]
    assert game.dump_state(game.load_state(stored)) == stored


def test_every_shipped_game_has_fixtures():
    assert [name for name in SHIPPED if not (FIXTURES / f"{name}.record.json").exists()] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_files_as_people_save_them(tmp_path, encoding):
    text = json.dumps(dict(reversed(DATA.items())), ensure_ascii=False, indent=2)
    (tmp_path / "game.json").write_text(text, encoding, newline="\r\n")
    assert Record.open(tmp_path / "game.json") == RECORD == Record.from_json("\ufeff" + text)


def test_moves_in_any_spelling():
    assert replayed(moves=[["chance", "3,4,2,5,1,6"], [1, " PASS"], [0, "7 red"]]) == replayed()


@pytest.mark.parametrize(
    "meta", [{"a": [1.5, None, {"b": 2**70}], "\ud800\n": "😀\x00"}, [1], "x", 0]
)
def test_meta_comes_back_unchanged(tmp_path, meta):
    Record(game="quixo", meta=meta).save(tmp_path / "game.json")
    assert Record.open(str(tmp_path / "game.json")).meta == meta


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "The record is empty."),
        (TEXT[:40], "is not JSON: "),
        (TEXT.encode("latin-1"), "not UTF-8 or UTF-16"),
        ("[]", "must be a JSON object"),
        ('{"format": 1, "moves": []}', "lacks the key 'game'"),
        ('{"format": 4, "later": 1}', "has format 4, and this release reads only formats up to 3"),
        ('{"format": 1, "format": 1}', "the key 'format' twice"),
        (TEXT.replace('"Kai"', "NaN"), "meta holds nan"),
        (TEXT.replace('"Kai"', "9" * 5000), "too long"),
        (TEXT.replace('"Kai"', "[" * 70 + "]" * 70), "nested deeper than the limit of 64"),
        ("[" * 1_000_000, "nested deeper than the limit of 64"),
        (b" " * (2**24 + 1), "larger than the limit of 16 MB"),
        ("é" * (2**23 + 1), "larger than the limit of 16 MB"),
        (None, "JSON text or bytes"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_unreadable_records(source, cause):
    assert cause in message(RecordError, Record.from_json, source)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "1"}, "format must be a whole number"),
        ({"game": 3}, "game must be a name"),
        ({"rules": "1"}, "rules must be a whole number"),
        ({"options": []}, "options must be a JSON object"),
        ({"seed": 7}, "unknown key 'seed'"),
        ({"moves": "R7"}, "moves must be a list"),
        ({"moves": [[0, "R7"], [True, "R7"]]}, "Move 2 must be a seat"),
        ({"moves": [[0, 7]]}, "Move 1 must be a seat"),
        ({"moves": [[-1, "R7"]]}, "Move 1 must be a seat"),
        ({"outcome": {"winners": [0]}}, "outcome lacks the key 'reason'"),
        ({"outcome": {"winners": ["a"], "reason": "x"}}, "A winner must be"),
        ({"outcome": {"winners": [], "reason": 1}}, "reason must be text"),
        ({"outcome": {"winners": [], "reason": "x", "scores": ["a"]}}, "must be numbers"),
        ({"rules": 2**31 + 1}, "rules must be a whole number"),
        ({"rules": 1.5}, "rules must be a whole number"),
        ({"moves": [[2**31, "R7"]]}, "Move 1 must be a seat"),
        ({"moves": [[0.5, "R7"]]}, "Move 1 must be a seat"),
        ({"outcome": {"winners": [], "reason": "x", "scores": [1e999]}}, "outcome holds inf"),
        ({"meta": {"a": [-1e999]}}, "meta holds -inf"),
        ({"start": [10**4250]}, "start holds a huge number"),
        ({"options": {"players": 1e999}}, "options holds inf"),
    ],
)
def test_wrong_shapes_are_refused_by_the_reader_and_by_the_schema(changes, cause):
    assert cause in message(RecordError, Record.from_json, json.dumps(DATA | changes))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(DATA | changes, SCHEMA)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": "os:system"}, "There is no game named 'os:system'"),
        ({"options": {"players": 9}}, "game cannot be loaded. players must be"),
        ({"start": {}}, "start cannot be loaded. A Qwixx state lacks"),
        ({"moves": [*DATA["moves"], [0, "R8"]]}, "Move 4 ('R8' by seat 0) fails. Red 8 was not"),
        ({"moves": [["chance", "?"]]}, "Move 1 ('?' by chance) fails."),
        ({"moves": [[1, "W3 W4 R2 Y5 G1 B6"]]}, "not the turn of seat 1"),
        ({"outcome": {"winners": [0], "reason": "x"}}, "but its moves give an unfinished game"),
        ({"rules": 3, "moves": [[0, "R7"]]}, "version 3 of the rules, and this is version 1"),
    ],
)
def test_records_that_fail_on_replay(changes, cause):
    assert cause in message(RecordError, replayed, **changes)


def test_a_wrong_outcome_is_noticed():
    record = Record.open(FIXTURES / "qwixx.record.json")
    forged = attrs.evolve(record, outcome=attrs.evolve(record.outcome, scores=[1, 2, 3]))
    assert "'scores': (1, 2, 3)" in message(RecordError, list, forged.states())


def test_the_rules_version_is_recorded_and_need_not_match():
    with registered("race", type("Race2", (Race,), {"rules_version": 2})):
        assert Table("race").record.rules == 2
        assert len(list(Record(game="race", rules=1).states())) == 1
        assert "cannot load stored" in message(
            RecordError, list, Record(game="race", start=1).states()
        )


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch, step, failure):
    def fail(*arguments):
        raise failure

    path = tmp_path / "game.json"
    RECORD.save(path)
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(type(failure)):
        Record(game="quixo").save(path)
    assert (Record.open(path), list(tmp_path.iterdir())) == (RECORD, [path])


def test_a_record_too_large_to_read_is_not_written(tmp_path):
    huge = Record(game="quixo", meta="x" * 2**24)
    assert "16 MB" in message(RecordError, huge.save, tmp_path / "game.json")
    assert list(tmp_path.iterdir()) == []


def test_saving_keeps_a_link_and_the_files_mode(tmp_path):
    target, link = tmp_path / "game.json", tmp_path / "link.json"
    target.touch(0o600)
    link.symlink_to(target)
    RECORD.save(link)
    assert (link.is_symlink(), stat.S_IMODE(target.stat().st_mode)) == (True, 0o600)
    assert Record.open(target) == RECORD


def test_file_errors_name_the_users_path(tmp_path):
    missing = tmp_path / "no" / "game.json"
    assert str(missing) in message(FileNotFoundError, RECORD.save, missing)
    assert str(missing) in message(FileNotFoundError, Record.open, missing)
    assert "not a regular file" in message(OSError, RECORD.save, tmp_path)
    assert "path is text" in message(RecordError, Record.open, 3)


def test_the_largest_numbers_of_the_schema_are_read():
    data = DATA | {"rules": 2**31, "moves": [[2**31 - 1, "R7"]], "meta": [1.7976931348623157e308]}
    jsonschema.validate(data, SCHEMA)
    assert json.loads(Record.from_json(json.dumps(data)).to_json()) == data


def test_a_whole_number_may_be_written_with_a_point_as_the_schema_allows():
    def written(one):
        outcome = {"winners": [one], "reason": "x"}
        return DATA | {"format": one, "rules": one, "moves": [[one, "R7"]], "outcome": outcome}

    jsonschema.validate(written(1.0), SCHEMA)
    with_point, without = (Record.from_json(json.dumps(written(one))) for one in (1.0, 1))
    assert with_point.to_json() == without.to_json()


@pytest.mark.parametrize("innermost", ["[]", "{}"])
def test_the_depth_limit_is_the_same_for_reading_and_making(innermost):
    deepest = json.loads("[" * 63 + innermost + "]" * 63)
    assert Record.from_json(Record(game="x", meta=deepest).to_json()).meta == deepest
    assert "deeper" in message(RecordError, Record, game="x", meta=[deepest])
    too_deep = json.dumps(DATA | {"meta": [deepest]})
    assert "deeper" in message(RecordError, Record.from_json, too_deep)


@pytest.mark.parametrize("played", range(5))
def test_a_resumed_table_waits_for_real_dice_wherever_it_was_saved(played):
    turn = [(CHANCE, "342516"), (0, "R7"), (1, "pass"), (0, "pass")]
    table = Table("qwixx", manual_dice=True)
    for move in turn[:played]:
        table.play(*move)
    text = table.record.to_json()
    jsonschema.validate(json.loads(text), SCHEMA)
    table = Table.resume(Record.from_json(text))
    for move in turn[played:]:
        table.play(*move)
    assert (table.waiting_for, table.plays(CHANCE)) == ((CHANCE,), 1)


@pytest.mark.parametrize(("moves", "is_manual"), [([], True), ([["chance", "342516"]], False)])
def test_an_older_record_had_real_dice_if_it_waits_for_a_roll(moves, is_manual):
    record = Record.from_json(json.dumps({"format": 1, "game": "qwixx", "moves": moves}))
    table = Table.resume(record)
    assert (table.record.manual_dice, table.plays(CHANCE)) == (is_manual, len(moves))
    assert Table.resume(record, manual_dice=False).waiting_for == (0, 1)


def test_a_stored_record_of_real_dice_opens():
    text = (ROOT / "tests/fixtures/format-3/real-dice.json").read_text(encoding="utf-8")
    table = Table.resume(Record.from_json(text))
    assert (table.manual_dice, table.record.to_json()) == (True, text)
    for wrong in ({"format": 2}, {"manual_dice": "yes"}):
        data = json.loads(text) | wrong
        assert "manual_dice" in message(RecordError, Record.from_json, json.dumps(data))
        assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(data)
