from itertools import combinations

import attrs

from tabletop_rules import CHANCE, Event, IllegalActionError, InvalidStateError, Outcome
from tabletop_rules import authoring as a

BOXES = {
    "sixes": lambda dice: 6 * dice.count(6),
    "three alike": lambda dice: sum(dice) if max(map(dice.count, dice)) >= 3 else 0,
    "full house": lambda dice: 25 if sorted(map(dice.count, set(dice))) == [2, 3] else 0,
    "straight": lambda dice: 30 if len(set(dice)) == 5 and max(dice) - min(dice) == 4 else 0,
    "sum": sum,
}


def reroll(places):
    return "reroll " + " ".join("abcde"[place] for place in places)


REROLLS = {reroll(some): some for size in range(1, 6) for some in combinations(range(5), size)}


@attrs.frozen
class Pad:
    points: tuple[tuple[int | None, ...], ...]  # For each seat, each box's points once it is used.
    seat: int = 0
    dice: tuple[int | None, ...] = (None,) * 5  # None is a die that is to be rolled.
    rerolls: int = 2

    def open_boxes(self):
        return [box for box, points in zip(BOXES, self.points[self.seat]) if points is None]

    def totals(self):
        return [sum(filter(None, boxes)) for boxes in self.points]


@attrs.frozen
class FiveDice(a.WithStorage, a.WithEvents, a.WithPictures, a.WithEncoding):
    """Roll five dice up to three times, and fill one box a turn. The highest total wins."""

    players: int = attrs.field(default=2, converter=lambda n: a.whole_number("players", n, 1, 6))
    all_actions = (*BOXES, *REROLLS)
    chance_actions = a.Dice(5)
    score_range = (0, 145)

    def initial_state(self):
        return Pad(((None,) * len(BOXES),) * self.players)

    def whose_turn(self, pad):
        return CHANCE if None in pad.dice else pad.seat

    def legal_actions(self, pad, actor):
        if actor is CHANCE:
            return a.Dice(5, kept=pad.dice)
        return [*pad.open_boxes(), *(REROLLS if pad.rerolls else ())]

    def why_not(self, pad, actor, action):
        if actor is not CHANCE and action in BOXES:
            return IllegalActionError("box-used", f"You have used '{action}'.", {"box": action})
        if actor is not CHANCE and action in REROLLS:
            return IllegalActionError("no-rerolls", "You have rolled three times; choose a box.")
        return None

    def next_state(self, pad, actor, action):
        if actor is CHANCE:
            return attrs.evolve(pad, dice=action.faces)
        if action in REROLLS:
            dice = tuple(None if n in REROLLS[action] else face for n, face in enumerate(pad.dice))
            return attrs.evolve(pad, dice=dice, rerolls=pad.rerolls - 1)
        points = list(map(list, pad.points))
        points[actor][list(BOXES).index(action)] = BOXES[action](pad.dice)
        return Pad(tuple(map(tuple, points)), seat=(actor + 1) % self.players)

    def final_outcome(self, pad):
        if pad.open_boxes():
            return None
        totals = pad.totals()
        winners = [seat for seat, total in enumerate(totals) if total == max(totals)]
        return Outcome(winners=winners, scores=totals, reason="boxes-full")

    def check_state(self, pad):
        if [len(boxes) for boxes in pad.points] != [len(BOXES)] * self.players:
            raise InvalidStateError(f"points must hold {len(BOXES)} boxes for each seat.")
        if len(pad.dice) != 5 or not {*pad.dice} <= {None, *range(1, 7)}:
            raise InvalidStateError("dice must be five faces from 1 to 6, or null.")
        a.whole_number("seat", pad.seat, 0, self.players - 1, InvalidStateError)
        a.whole_number("rerolls", pad.rerolls, 0, 2, InvalidStateError)

    def events_between(self, before, actor, action, after, viewer):
        if actor is CHANCE:
            yield Event("rolled", None, {"dice": action.faces}, sentence=f"The dice show {action}.")
        elif action in BOXES:
            points = BOXES[action](before.dice)
            sentence = f"{{seat}} scores {points} for {action}."
            yield Event("scored", actor, {"box": action, "points": points}, sentence=sentence)

    def view_keys(self, pad, common):
        return {"scores": pad.totals()}

    def pieces(self, pad, viewer):
        yield a.DiceTray(pad.dice, action_for=reroll)
        rows = {box: [boxes[n] for boxes in pad.points] for n, box in enumerate(BOXES)}
        for box in pad.open_boxes() if viewer == self.to_act(pad) == pad.seat else ():
            rows[box][viewer] = a.Item(BOXES[box](pad.dice), action=box)
        yield a.ScoreTable(rows | {"total": pad.totals()})

    def observation(self, pad, seat):
        for other in a.seats_starting_at(seat, self.players):
            yield from (points is not None for points in pad.points[other])
            yield from (pad.totals()[other] / 145, other == pad.seat)
        yield from (die == face for die in pad.dice for face in range(1, 7))
        yield pad.rerolls / 2
