"""Quixo written as plainly as possible, sharing no code with the library."""


class Model:
    """With four players, a cube is the seat that it points at."""

    def __init__(self, size, players, blank_turns):
        self.size, self.players, self.blank_turns, self.turn = size, players, blank_turns, 0
        self.cubes = {(x, y): None for x in range(size) for y in range(size)}

    def moves(self):
        last, found = self.size - 1, []
        allowed = [None] if self.blank_turns > 0 else [None, self.turn]
        for (x, y), cube in self.cubes.items():
            if cube in allowed and (x in (0, last) or y in (0, last)):
                for a, b in {(0, y), (last, y), (x, 0), (x, last)} - {(x, y)}:
                    found.append(f"{chr(97 + x)}{y + 1}-{chr(97 + a)}{b + 1}")
        partner_moves = [f"{move}:partner" for move in found if self.players == 4]
        return sorted(found + partner_moves) or ["pass"]

    def play(self, text):
        if text != "pass":
            x, y, a, b = ord(text[0]) - 97, int(text[1]) - 1, ord(text[3]) - 97, int(text[4]) - 1
            while (x, y) != (a, b):
                nearer = (x + (a > x) - (a < x), y + (b > y) - (b < y))
                self.cubes[x, y] = self.cubes[nearer]
                x, y = nearer
            self.cubes[a, b] = (self.turn + 2) % 4 if text.endswith("partner") else self.turn
        self.turn, self.blank_turns = (self.turn + 1) % self.players, self.blank_turns - 1

    def has_line(self, side):
        span = range(self.size)
        lines = [[(x, y) for x in span] for y in span] + [[(x, y) for y in span] for x in span]
        lines += [[(x, x) for x in span], [(x, self.size - 1 - x) for x in span]]
        return any(all(self.cubes[cell] in (side, side + 2) for cell in line) for line in lines)

    def result(self):
        for side, reason in ((self.turn % 2, "opponent-line"), (1 - self.turn % 2, "line")):
            if self.has_line(side):
                return tuple(range(side, self.players, 2)), reason
        return None

    def board(self):
        marks = {None: ".", **dict(enumerate("XO" if self.players == 2 else "0123"))}
        span = range(self.size)
        return tuple("".join(marks[self.cubes[x, y]] for x in span) for y in reversed(span))
