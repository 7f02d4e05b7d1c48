"""Seeded games that fill their sheets, and checks that several variants share."""

import itertools
import random

from tabletop_rules import CHANCE
from tabletop_rules.qwixx import Cross


def careful_game(game, seed, start=None):
    """Return each (state, actor, action) of a game in which few cells are skipped, and its end."""
    rng, state, steps = random.Random(seed), start or game.initial_state(), []

    def cost(action):
        if not isinstance(action, Cross):
            return 1.5 + rng.random()
        sheet = state.sheets[actor]
        ahead = sheet.open_cells(sheet.row_of(action))
        return (ahead.index(action) if action in ahead else 0) + rng.random()

    while (actor := game.to_act(state)) is not None:
        actions = game.actions(state)
        action = rng.choice(actions) if actor is CHANCE else min(actions, key=cost)
        steps.append((state, actor, action))
        state = game.apply(state, action)
    return [*steps, (state, None, None)]


def sheets_of(game, seeds, start=None):
    """Return every sheet that occurs in some games."""
    games = (careful_game(game, seed, start) for seed in range(seeds))
    return {sheet for steps in games for state, _, _ in steps for sheet in state.sheets}


def check_the_white_phases_order(game, steps):
    """Replay each white phase, with its questions, in every order of the seats."""
    phases = 0
    for first, (start, _, _) in enumerate(steps):
        if len(game.waiting_for(start)) < game.players or start.sheets[start.active].question:
            continue
        answers, last = {}, first
        for seat in game.waiting_for(start):
            while seat not in answers or asked_in_the_white_phase(steps[last][0], seat):
                answers.setdefault(seat, []).append(steps[last][2])
                last += 1
        for order in itertools.permutations(answers):
            state = start
            for seat in order:
                for action in answers[seat]:
                    state = game.apply_for(state, seat, action)
            assert state == steps[last][0]
        phases += 1
    assert phases


def asked_in_the_white_phase(state, seat):
    return state.phase.name == "WHITE" and state.sheets[seat].question is not None


def row_counts(sheet):
    """Count each row's crosses from its cells, with the extra one for a lock."""
    return [
        sum(map(sheet.times_crossed, row)) + sheet.is_crossed(row[-1]) for row in sheet.layout.cells
    ]


def points(crosses):
    return sum(range(crosses + 1))


def marked(sheet, cells):
    """Cross some cells on a score pad."""
    for cell in cells.split():
        sheet = sheet.cross(cell)
    return sheet
