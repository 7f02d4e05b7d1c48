"""Qwixx Duel written again from its rules, on texts and lists. It imports nothing."""

NUMBERS = {
    "R": list(range(2, 13)),
    "Y": list(range(2, 13)),
    "G": list(range(12, 1, -1)),
    "B": list(range(12, 1, -1)),
}
POINTS = [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78]


class Model:
    def __init__(self, first):
        # Each row has a pile for each of its 11 cells, and a twelfth for the lock.
        self.piles = {color: [[] for _ in range(12)] for color in NUMBERS}
        self.supply = [22, 22]
        self.penalties = []
        self.closed = []
        self.me = first
        self.step = "roll"
        self.reason = None

    def count(self, color, seat):
        return sum(pile.count(seat) for pile in self.piles[color])

    def scores(self):
        return [
            sum(POINTS[min(12, self.count(color, seat))] for color in NUMBERS)
            - 5 * self.penalties.count(seat)
            for seat in (0, 1)
        ]

    def may(self, color, number):
        if color in self.closed or f"{color}{number}" in self.used:
            return False
        if self.step == "white":
            rolled = [sum(self.white)]
        else:
            rolled = [white + self.colored[color] for white in self.white]
        index = NUMBERS[color].index(number)
        if number not in rolled or (index == 10 and self.count(color, self.me) < 5):
            return False
        pile, to_the_right = self.piles[color][index], self.piles[color][index + 1 :]
        if not pile:
            return all(self.me not in other for other in to_the_right)
        return not any(to_the_right) and (pile[0] == self.me or len(pile) == 1)

    def legal(self):
        cells = [(color, number) for color in NUMBERS for number in NUMBERS[color]]
        return [f"{color}{number}" for color, number in cells if self.may(color, number)] + ["pass"]

    def put(self, pile):
        self.supply[self.me] -= 1
        pile.append(self.me)

    def play(self, text):
        if self.step == "roll":
            dice = [(die[0], int(die[1])) for die in text.split()]
            self.white, self.colored = [face for _, face in dice[:2]], dict(dice[2:])
            self.used, self.step = [], "white"
            return
        if text != "pass":
            color, index = text[0], NUMBERS[text[0]].index(int(text[1:]))
            pile = self.piles[color][index]
            if pile and pile[0] != self.me:
                self.supply[pile.pop()] += 1
            self.put(pile)
            self.used.append(text)
            if index == 10:
                self.closed.append(color)
                if self.supply[self.me]:
                    self.put(self.piles[color][11])
        if self.step == "color" and not self.used:
            self.put(self.penalties)

        if len(self.closed) == 2:
            self.reason = "rows-locked"
        elif len(self.penalties) == 4:
            self.reason = "penalties"
        elif self.supply[self.me] == 0:
            self.reason = "tokens-out"
        elif self.step == "white":
            self.step = "color"
        else:
            self.me, self.step = 1 - self.me, "roll"
