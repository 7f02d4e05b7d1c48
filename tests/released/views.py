"""What a released game's views and events say, boiled down to a few characters for each move.

A pin holds the keys that the release had. Keys and kinds of event that were added since are left
out of the digest, and so is wording.
"""

import hashlib
import json

from tabletop_rules import CHANCE

WORDING = {"notes", "prompt", "title"}


def told(game, record):
    """Yield for each move what some viewers are told of it, and what they see before and after."""
    states = list(record.states())
    everyone = [None, *range(game.players)]
    for number, (actor, text) in enumerate(record.moves):
        before, after = states[number : number + 2]
        action = game.parse_action(before, text)
        is_last = number == len(record.moves) - 1
        viewers = everyone if number % 13 == 0 or is_last else [None if actor is CHANCE else actor]
        yield [
            {
                "views": [
                    corrected(game.view(state, viewer=viewer))
                    for state in ([before, after] if is_last else [before])
                ],
                "events": [
                    {event.kind: event.as_dict()}
                    for event in game.events(before, actor, action, viewer=viewer)
                ],
            }
            for viewer in viewers
        ]


def corrected(view):
    """Take out of a view what was wrong in 0.2.0, and its sentence of status."""
    for sheet in view.get("sheets", ()):
        closed = {row["color"] for row in sheet["rows"] if row["status"] != "open"}
        for track in sheet.get("tracks", ()):
            for box in track["boxes"] if track["name"] == "bar" else ():
                box["spent"] |= box["color"] in closed
    return view | {"status": "wording"} if "status" in view else view


def add_keys(keys, data):
    """Add the keys of some JSON data to a tree of keys. A list's items share one tree."""
    if isinstance(data, list):
        for item in data:
            add_keys(keys, item)
    elif isinstance(data, dict):
        for key, value in data.items():
            add_keys(keys.setdefault(key, {}), value)


def facts(data, keys):
    """Return JSON data with only the keys of a tree, and only the type of any wording."""
    if isinstance(data, list):
        # An event of a later kind has none of the keys.
        return [kept for item in data if (kept := facts(item, keys)) != {}]
    if not isinstance(data, dict):
        return data
    return {
        key: type(value).__name__ if key in WORDING else facts(value, keys[key])
        for key, value in data.items()
        if key in keys
    }


def digest(data, keys):
    return hashlib.sha256(json.dumps(facts(data, keys), sort_keys=True).encode()).hexdigest()[:6]
