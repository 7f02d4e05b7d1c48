"""Rules that reach across the table."""

from tabletop_rules.qwixx import (
    PASS,
    AddToCounter,
    Ask,
    Counter,
    EndGame,
    Force,
    Question,
    SetCounter,
    TakePenalty,
    ToSeat,
    TurnRule,
)

# A made-up track.
TRACK = [
    "R3",
    "B11",
    "Y4",
    "G10",
    "R5",
    "B9",
    "Y6",
    "G8",
    "R7",
    "B7",
    "Y8",
    "G6",
    "R9",
    "B5",
    "Y10",
    "G4",
]
STEPS = {f"move {steps}": steps for steps in range(1, 6)}


class OnBoard(TurnRule):
    """After both actions, the active player may move their pawn onto a cell that they cross."""

    def counters(self, setup):
        spaces, colors = len(TRACK), [cell[0] for cell in TRACK]
        scores = range(1, spaces + 1)
        yield Counter("pawn", spaces, labels=TRACK, colors=colors, pawn=True, scores=scores)
        yield Counter("last-round", setup.players, shared=True, shown=False)

    def questions(self, setup):
        yield Question("move", "Move your pawn?", list(STEPS))

    def after_color(self, turn):
        yield Ask("move")

    def free_spaces(self, turn):
        taken = {sheet.counters["pawn"] for sheet in turn.sheets or ()}
        ahead = range(turn.sheet.counters["pawn"] + 1, len(TRACK) + 1)
        return [space for space in ahead if space not in taken]

    def answers(self, decision):
        usable = {*map(str, decision.sheet.crossed_cells() + decision.sheet.open_cells())}
        spaces = zip(STEPS, self.free_spaces(decision), strict=False)
        moves = [move for move, space in spaces if TRACK[space - 1] in usable]
        return moves and [*moves, PASS]

    def after_answer(self, decision):
        if decision.answer is not PASS:
            space = self.free_spaces(decision)[STEPS[decision.answer] - 1]
            yield SetCounter("pawn", space)
            yield Force(TRACK[space - 1], own=True)

    def after_turn(self, turn):
        if turn.is_active and any(sheet.counters["pawn"] > len(TRACK) - 5 for sheet in turn.sheets):
            yield AddToCounter("last-round")
            if turn.shared["last-round"] == turn.players - 1:
                yield EndGame("pawn-home")


class CostlyLocks(TurnRule):
    """A lock costs every rival a penalty."""

    def after_cross(self, crossing):
        if crossing.sheet.layout.is_lock(crossing.cell):
            for rival in set(range(crossing.players)) - {crossing.seat}:
                yield ToSeat(rival, TakePenalty())
