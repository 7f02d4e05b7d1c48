"""Qwixx written as plainly as possible, sharing no code with the library."""

NUMBERS = {"R": range(2, 13), "Y": range(2, 13), "G": range(12, 1, -1), "B": range(12, 1, -1)}


class Model:
    def __init__(self, players, first_player, ending):
        self.players, self.active, self.ending = players, first_player, ending
        self.sheets = [{color: [] for color in NUMBERS} for _ in range(players)]
        self.penalties = [0] * players
        self.closed, self.phase, self.waiting, self.reason = set(), "roll", [], None

    def may_cross(self, seat, color, number):
        row, crosses = NUMBERS[color], self.sheets[seat][color]
        if color in self.closed or (number == row[-1] and len(crosses) < 5):
            return False
        return all(row.index(earlier) < row.index(number) for earlier in crosses)

    def choices(self, seat):
        if self.phase == "white":
            cells = [(color, sum(self.white)) for color in NUMBERS]
        else:
            cells = [(c, white + face) for c, face in self.colored.items() for white in self.white]
        return {"pass"} | {f"{c}{number}" for c, number in cells if self.may_cross(seat, c, number)}

    def roll(self, text):
        dice = [(die[0], int(die[1:])) for die in text.split()]
        self.white = [face for color, face in dice if color == "W"]
        self.colored = {color: face for color, face in dice if color != "W"}
        assert set(self.colored) == set(NUMBERS) - self.closed
        self.phase, self.active_crossed = "white", False
        self.waiting = [(self.active + step) % self.players for step in range(self.players)]

    def choose(self, seat, text):
        self.waiting.remove(seat)
        if text != "pass":
            self.sheets[seat][text[0]].append(int(text[1:]))
            self.active_crossed |= seat == self.active
        if self.waiting:
            return
        self.closed = {c for sheet in self.sheets for c in NUMBERS if NUMBERS[c][-1] in sheet[c]}
        if self.phase == "white":
            if len(self.closed) < 2 or self.ending == "finish-turn":
                self.phase, self.waiting = "color", [self.active]
                return
        elif not self.active_crossed:
            self.penalties[self.active] += 1
        if len(self.closed) >= 2 or 4 in self.penalties:
            self.phase = "over"
            self.reason = "rows-locked" if len(self.closed) >= 2 else "penalties"
        else:
            self.phase, self.active = "roll", (self.active + 1) % self.players

    def score(self, seat):
        rows = self.sheets[seat].items()
        counts = [len(crosses) + (NUMBERS[color][-1] in crosses) for color, crosses in rows]
        return sum(sum(range(count + 1)) for count in counts) - 5 * self.penalties[seat]


def play_alongside(model, game, play):
    """Make a finished game's moves in a model, and compare the two after each."""
    seats = range(game.players)
    for (actor, action), state in zip(play.moves, play.states[1:], strict=True):
        model.choose(actor, str(action)) if actor in seats else model.roll(str(action))
        assert (state.phase, state.active) == (model.phase, model.active)
        assert {"RYGB"[row] for row in state.closed_rows} == model.closed
        assert [sheet.score for sheet in state.sheets] == [model.score(seat) for seat in seats]
        assert [seat for seat in game.waiting_for(state) if seat in seats] == model.waiting
        for seat in model.waiting:
            assert set(map(str, game.actions_for(state, seat))) == model.choices(seat)
    scores = [model.score(seat) for seat in seats]
    assert play.outcome.reason == model.reason
    assert play.outcome.scores == tuple(scores)
    assert play.outcome.winners == tuple(seat for seat in seats if scores[seat] == max(scores))
