from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs
from attrs.validators import and_, deep_iterable, in_, max_len, min_len

from tabletop_rules import CHANCE, Chance, Event, InvalidStateError, Outcome
from tabletop_rules import authoring as a

BOXES: dict[str, Callable[[list[int]], int]] = {
    "sixes": lambda dice: 6 * dice.count(6),
    "three alike": lambda dice: sum(dice) if max(map(dice.count, dice)) >= 3 else 0,
    "full house": lambda dice: 25 if sorted(map(dice.count, set(dice))) == [2, 3] else 0,
    "straight": lambda dice: 30 if len(set(dice)) == 5 and max(dice) - min(dice) == 4 else 0,
    "sum": sum,
}
FACES: Any = deep_iterable(in_([None, *range(1, 7)]), and_(min_len(5), max_len(5)))
A = str | a.Reroll | a.Throw  # An action is a box, a choice of dice to roll again, or a throw.


@attrs.frozen
class Pad:
    points: tuple[tuple[int | None, ...], ...]  # For each seat, each box's points once it is used.
    seat: int = attrs.field(default=0, validator=in_(range(6)))
    dice: tuple[int | None, ...] = attrs.field(default=(None,) * 5, validator=FACES)  # None: roll.
    rerolls: int = attrs.field(default=2, validator=in_(range(3)))

    def open_boxes(self) -> list[str]:
        return [box for box, points in zip(BOXES, self.points[self.seat]) if points is None]

    def worth(self, box: str) -> int:
        return BOXES[box](list(filter(None, self.dice)))

    def totals(self) -> list[int]:
        return [sum(filter(None, boxes)) for boxes in self.points]


@attrs.frozen
class FiveDice(
    a.WithStorage[Pad, A], a.WithEvents[Pad, A], a.WithPictures[Pad, A], a.WithEncoding[Pad, A]
):
    """Roll five dice up to three times, and fill one box a turn. The highest total wins."""

    players: int = attrs.field(default=2, validator=in_(range(1, 7)))
    all_actions = (*BOXES, *a.rerolls(5))
    chance_actions = a.Dice(5)
    score_range = (0, 145)

    def initial_state(self) -> Pad:
        return Pad(((None,) * len(BOXES),) * self.players)

    def whose_turn(self, pad: Pad) -> int | Chance:
        return CHANCE if None in pad.dice else pad.seat

    def legal_actions(self, pad: Pad, actor: int | Chance) -> Sequence[A]:
        if actor is CHANCE:
            return a.Dice(5, kept=pad.dice)
        return [*pad.open_boxes(), *(a.rerolls(5) if pad.rerolls else ())]

    def next_state(self, pad: Pad, actor: int | Chance, action: A) -> Pad:
        if isinstance(action, a.Throw):
            return attrs.evolve(pad, dice=action.faces)
        if isinstance(action, a.Reroll):
            return attrs.evolve(pad, dice=action.kept(pad.dice), rerolls=pad.rerolls - 1)
        points = [list(boxes) for boxes in pad.points]
        points[pad.seat][list(BOXES).index(action)] = pad.worth(action)
        return Pad(tuple(map(tuple, points)), seat=(pad.seat + 1) % self.players)

    def final_outcome(self, pad: Pad) -> Outcome | None:
        if pad.open_boxes():
            return None
        winners = [seat for seat, total in enumerate(pad.totals()) if total == max(pad.totals())]
        return Outcome(winners=winners, scores=pad.totals(), reason="boxes-full")

    def check_state(self, pad: Pad) -> None:
        if [len(boxes) for boxes in pad.points] != [len(BOXES)] * self.players:
            raise InvalidStateError(f"points must hold {len(BOXES)} boxes for each seat.")

    def events_between(self, pad: Pad, actor: Any, action: A, *_: Any) -> Iterator[Event]:
        if isinstance(action, a.Throw):
            yield Event("rolled", None, {"dice": action.faces}, sentence=f"The dice show {action}.")
        elif isinstance(action, str):
            facts = {"box": action, "points": pad.worth(action)}
            yield Event("scored", actor, facts, sentence=f"{{seat}} fills the box '{action}'.")

    def view_keys(self, pad: Pad, common: dict[str, Any]) -> dict[str, Any]:
        return {"scores": pad.totals()}

    def pieces(self, pad: Pad, viewer: int | None) -> Iterator[a.Piece]:
        yield a.DiceTray(pad.dice, action_for=a.Reroll)
        rows = {box: [a.Item(boxes[n]) for boxes in pad.points] for n, box in enumerate(BOXES)}
        for box in pad.open_boxes() if viewer == self.to_act(pad) == pad.seat else ():
            rows[box][pad.seat] = a.Item(pad.worth(box), action=box)
        yield a.ScoreTable({**rows, "total": pad.totals()})

    def observation(self, pad: Pad, seat: int) -> Iterator[float]:
        for other in a.seats_starting_at(seat, self.players):
            yield from (points is not None for points in pad.points[other])
            yield from (pad.totals()[other] / 145, other == pad.seat)
        yield from (die == face for die in pad.dice for face in range(1, 7))
        yield pad.rerolls / 2
