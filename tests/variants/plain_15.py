"""Both sheets of Qwixx 15 on the plain model, sharing no code with the library."""

import itertools

from tests.qwixx.plain_model import NUMBERS, Model

FIELDS = {"R": (3, 6, 10), "Y": (5, 7, 9), "G": (10, 6, 4), "B": (11, 8, 5)}


class LuckyModel(Model):
    def __init__(self, players, first_player, ending):
        super().__init__(players, first_player, ending)
        self.track, self.is_lucky = [[0, 5, 11, 18, 25] for _ in range(players)], False

    def choices(self, seat):
        is_15 = any(sum(self.white) + face == 15 for face in self.colored.values())
        may = is_15 and self.phase == "white" and seat == self.active
        return super().choices(seat) | {f"L{field}" for field in self.track[seat][1:2] if may}

    def choose(self, seat, text):
        if text[0] == "L":
            del self.track[seat][0]
            self.is_lucky = self.active_crossed = True
        super().choose(seat, "pass" if text[0] == "L" else text)
        if self.is_lucky and self.phase == "color":
            self.is_lucky = False
            super().choose(self.active, "pass")

    def score(self, seat):
        return super().score(seat) + self.track[seat][0]


class ConnectModel(Model):
    def __init__(self, players, first_player, ending):
        super().__init__(players, first_player, ending)
        self.fields = [{color: [] for color in NUMBERS} for _ in range(players)]

    def reach(self, seat, color):
        """A field lies half a step right of its number."""
        place = NUMBERS[color].index
        fields = [place(number) + 0.5 for number in self.fields[seat][color]]
        return max([-1, *map(place, self.sheets[seat][color]), *fields])

    def may_cross(self, seat, color, number):
        is_plain = number in NUMBERS[color] and super().may_cross(seat, color, number)
        return is_plain and NUMBERS[color].index(number) > self.reach(seat, color)

    def choices(self, seat):
        dice = [*(("W", face) for face in self.white), *self.colored.items()]
        colors = set()
        for (one, first), (other, second) in itertools.combinations(dice, 2):
            if {first, second} == {1, 5} and self.phase == "white":
                colors |= set(NUMBERS) if one == other else {one, other} - {"W"}
        return super().choices(seat) | {
            f"{color}X{number}"
            for color in colors - self.closed
            for number in FIELDS[color]
            if NUMBERS[color].index(number) + 0.5 > self.reach(seat, color)
        }

    def choose(self, seat, text):
        if "X" in text:
            self.fields[seat][text[0]].append(int(text[2:]))
            self.active_crossed |= seat == self.active
        super().choose(seat, "pass" if "X" in text else text)

    def score(self, seat):
        total = -5 * self.penalties[seat]
        for color, crosses in self.sheets[seat].items():
            count = len(crosses) + (NUMBERS[color][-1] in crosses) + len(self.fields[seat][color])
            total += sum(range(count + 1))
        return total
