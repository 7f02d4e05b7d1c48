"""Views made by hand, of a game on a shared board and of one with cards."""

from tabletop_rules import load
from tabletop_rules.qwixx import CLASSIC, COLORS, Roll, dice_view

_TOKENS = {"R3": (0, 1), "R7": (1, 3), "Y10": (0, 2), "G11": (1, 1), "B9": (1, 12), "B2": (1, 1)}
_POINTS = {"R": [1, 6], "Y": [3, 0], "G": [0, 1], "B": [0, 78]}


def board_view():
    actions = ["R9", "Y10", "G11", "pass"]

    def cell(color, number):
        name = f"{color}{number}"
        tokens = _TOKENS.get(name)
        return {
            "cell": name,
            "label": str(number),
            "color": color,
            "tokens": tokens and {"seat": tokens[0], "count": tokens[1]},
            "action": name if name in actions else None,
        }

    rows = [
        {
            "row": row,
            "name": name,
            "color": color,
            "status": "closed" if color == "B" else "open",
            "lock_token": 1 if color == "B" else None,
            "seat_points": list(_POINTS[color]),
            "cells": [cell(color, n) for n in (range(2, 13) if row < 2 else range(12, 1, -1))],
        }
        for row, (color, name) in enumerate(COLORS.items())
    ]
    penalties = {"boxes": CLASSIC.penalties, "seats": [0, 1, 1]}
    return {
        "viewer": 0,
        "waiting_for": [0],
        "actions": actions,
        "scores": [-1, 75],
        "outcome": None,
        "active": 0,
        "status": "{0} may place a token.",
        "dice": dice_view(Roll((5, 4), red=4, yellow=6, green=6)),
        "players": [
            {"seat": 0, "score": -1, "notes": ["18 tokens left"]},
            {"seat": 1, "score": 75, "notes": ["2 tokens left"]},
        ],
        "sheets": [{"seat": None, "rows": rows, "penalties": penalties}],
    }


def group(title, *cards):
    keys = ("number", "color", "action")
    return {"title": title, "cards": [dict(zip(keys, card, strict=False)) for card in cards]}


def cards_view():
    game = load("qwixx", players=3)
    own = [(2, "R", "play R2"), (11, "Y"), (7, "G"), (12, "B", "play B12"), (5, "joker")]
    hands = [own, [(3,), (4,), (10,), (10,)], []]
    sheets = game.view(game.initial_state())["sheets"]
    return {
        "viewer": 0,
        "waiting_for": [0],
        "actions": ["take 12", "play R2", "play B12", "done", "pass"],
        "scores": [0, 0, 0],
        "outcome": None,
        "cards": [
            group("Display", (12, None, "take 12"), (6,), (8,), (9,)),
            group("Pile", (4,)),
            group("Played", (3, "G"), (4, "G")),
        ],
        "sheets": [
            sheet | {"hand": group("Hand", *hand)}
            for sheet, hand in zip(sheets, hands, strict=True)
        ],
    }
