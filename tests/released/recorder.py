"""Pins the games and options that no release has pinned yet.

    python -m tests.released.recorder FILE

Run it once for a release, on that release's code, into a new file.
"""

import json
import random
import sys

import attrs

from tabletop_rules import CHANCE, Table, available
from tabletop_rules.qwixx import Cross
from tests.released.digests import digest
from tests.released.pins import GAMES

QWIXX_OPTIONS = [
    {},
    {"players": 1},
    {"players": 3, "first_player": 2, "ending": "immediate"},
]
QUIXO_OPTIONS = [{}, {"size": 3, "first_player": 1}, {"size": 6, "move_limit": 30}]
OWN_OPTIONS = {
    "qwixx-cards": [{}, {"players": 3}],
    "qwixx-characters": [{}, {"players": 5}],
    "qwixx-duel": [{}, {"first_player": 1}],
}
MORE_OPTIONS = {
    "qwixx": [{"players": 5}, {"ending": "immediate"}],
    "qwixx-longo": [{"lucky_numbers": [[5, 8], [6, 11]]}],
    "qwixx-connected-chain": [{"chains": [["R4", "Y4"], ["G10", "B3"]]}],
    "qwixx-challenge": [{"games": 2, "base": "qwixx-x-change"}],
    "qwixx-double-a": [{"sheets": ["A", "B"]}],
    "qwixx-characters": [{"characters": ["magic-mike", "magic-mike"], "wide_mike": True}],
    "quixo": [{"size": 4}, {"size": 8, "move_limit": 40}],
    "quixo-teams": [{"blank_first_round": False}],
}


def skipped(sheet, cross):
    cells = sheet.open_cells(sheet.row_of(cross))
    return cells.index(cross) if cross in cells else 0


def loaded_roll(table, rng):
    """Roll a white sum that the active player's fullest open row needs."""
    state, rolls = table.state, table.actions(CHANCE)
    sheet = state.sheets[state.active]
    rows = [row for row in range(4) if sheet.open_cells(row)]
    row = max(rows, key=lambda row: (sheet.crosses(row), rng.random()))
    ready = sheet.crosses(row) >= sheet.layout.crosses_to_lock
    number = sheet.open_cells(row)[-1 if ready else 0].number
    return attrs.evolve(rng.choice(rolls), white=(number // 2, number - number // 2))


def toward_locks(table, actor, rng):
    actions = table.actions(actor)
    if rng.random() < 0.1:
        return rng.choice(actions)
    if actor is CHANCE:
        return loaded_roll(table, rng)
    sheet = table.state.sheets[actor]
    crosses = [action for action in actions if isinstance(action, Cross)]
    locks = [c for c in crosses if c in [row[-1] for row in sheet.layout.cells]]
    near = [cross for cross in crosses if skipped(sheet, cross) <= 1]
    return rng.choice(locks or near or actions[-1:])


def record(name, options, seed, steered):
    table = Table(name, options, seed=seed, manual_dice=steered)
    rng = random.Random(seed)
    while table.waiting_for:
        actor = rng.choice(table.waiting_for)
        action = toward_locks(table, actor, rng) if steered else rng.choice(table.actions(actor))
        table.play(actor, action)
    game, states = table.game, list(table.record.states())
    return {
        "record": json.loads(table.record.to_json()),
        "seed": None if steered else seed,
        "encoding": [game.action_count, game.observation_shape, game.score_range],
        "digests": " ".join(digest(game, state) for state in states),
        "stored": {n: game.dump_state(states[n]) for n in range(len(states) - 1, 0, -31)},
    }


def is_pinned(name, options):
    records = (pin["record"] for pin in GAMES.values())
    return any((each["game"], each["options"]) == (name, options) for each in records)


def games():
    for name in available():
        is_qwixx = name.startswith("qwixx") and name not in OWN_OPTIONS
        usual = OWN_OPTIONS.get(name, QWIXX_OPTIONS if is_qwixx else QUIXO_OPTIONS)
        all_options = usual + MORE_OPTIONS.get(name, [])
        for seed, options in enumerate(all_options):
            if is_pinned(name, options):
                continue
            yield record(name, options, seed, steered=False)
            if is_qwixx:
                yield record(name, options, seed, steered=True)


if __name__ == "__main__":
    with open(sys.argv[1], "x", encoding="utf-8") as file:
        file.writelines(json.dumps(game, separators=(",", ":")) + "\n" for game in games())
