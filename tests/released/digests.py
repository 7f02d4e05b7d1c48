"""Everything that a released game tells about a position, boiled down to a few characters."""

import hashlib
import json

from tabletop_rules import CHANCE, IllegalActionError, Table


def digest(game, state):
    table = Table(game, start=state, manual_dice=True)
    outcome = game.outcome(state)
    facts = {
        "waiting": [str(actor) for actor in table.waiting_for],
        "outcome": outcome and [outcome.winners, outcome.scores, outcome.reason, outcome.truncated],
        "stored": game.dump_state(state),
        "rolls": some_rolls(table.actions(CHANCE)),
        "seats": [facts_for(game, state, table, seat) for seat in range(game.players)],
    }
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:8]


def some_rolls(rolls):
    return [len(rolls), *(str(rolls[place]) for place in range(0, len(rolls), 997))]


def facts_for(game, state, table, seat):
    actions = table.actions(seat)
    every_action = map(game.decode_action, range(game.action_count))
    # One seat that is not waited for is enough to pin `not-your-turn`.
    tried = every_action if actions or seat == 0 else ()
    return {
        "actions": [[str(action), game.encode_action(action)] for action in actions],
        "refusals": [code_of(table, seat, action) for action in tried if action not in actions],
        "observation": [round(value, 9) for value in game.observe(state, seat)],
    }


def code_of(table, seat, action):
    try:
        table.play(seat, action)
    except IllegalActionError as error:
        return error.code
    raise AssertionError(f"{action} is not listed, but was accepted")
