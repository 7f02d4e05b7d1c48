"""Authors' games, of which tests/fixtures holds what earlier releases stored."""

import attrs

from tabletop_rules import CHANCE, IllegalActionError, OptionError, Outcome, authoring, quixo
from tabletop_rules.qwixx import (
    PASS,
    AddToCounter,
    Announce,
    Ask,
    Counter,
    Cross,
    CrossNext,
    EndGame,
    ExtraRow,
    ForSeats,
    Question,
    Qwixx,
    Reroll,
    Rule,
    StrikeOut,
    ToSeat,
    TurnRule,
)


class Jokers(Rule):
    """A joker crosses the number above the white sum, and each 5 earns a star."""

    def __init__(self, count=2):
        self.count = count
        self.track = ["S1", "S2", "S3"]

    def check(self, setup):
        if setup.layout.sides != 6:
            raise OptionError("Jokers need six-sided dice.")

    def extra_rows(self, setup):
        yield ExtraRow(" ".join(self.track), below=0)

    def counters(self, setup):
        yield Counter("jokers", self.count, start=self.count, points=2)

    def marks(self, setup):
        return [(f"{color}5", "*") for color in "RYGB"]

    def offers(self, turn):
        if turn.white_sum is not None and turn.sheet.counters["jokers"]:
            yield from (Cross(color, turn.white_sum + 1) for color in "RYGB")

    def forbids(self, crossing):
        if crossing.offered_by is self and crossing.sheet.layout.is_lock(crossing.cell):
            return IllegalActionError("joker-lock", "A joker cannot lock a row.")
        return None

    def updates(self, crossing):
        if crossing.offered_by is self:
            return {"jokers": crossing.sheet.counters["jokers"] - 1}
        return {}

    def forces(self, crossing):
        if crossing.cell.number == 5:
            yield from crossing.sheet.open_cells("S")[:1]

    def lock_count(self, tally):
        return tally.crosses + (tally.sheet.crosses("S") if tally.row == 0 else 0)

    score_count = lock_count


def jokers(*, count=2, **options):
    return Qwixx(rules=[Jokers(count)], **options)


@attrs.frozen
class Jackpot(TurnRule):
    """Passes fill a shared pot. A double lets the active player take it, or roll the white dice."""

    limit: int = 12

    def counters(self, setup):
        yield Counter("pot", self.limit, shared=True, title="the pot")
        yield Counter("coins", 3, points=2, labels=[*"123"], colors=["R", None, "B"], worth=1)

    def questions(self, setup):
        yield Question("double", "Take the pot, or roll again?", ["take pot", "roll again"])

    def double_cells(self, setup):
        return ["R7"]

    def reopens(self, turn):
        return ["R7"]

    def after_roll(self, turn):
        if turn.is_active and len(set(turn.dice.white)) == 1:
            yield Ask("double")

    def answers(self, decision):
        return [*decision.question.choices[0 if decision.shared["pot"] else 1 :], PASS]

    def after_answer(self, decision):
        if decision.answer == "roll again":
            yield Reroll(["white1", "white2"])
        elif decision.answer == "take pot":
            pot = decision.shared["pot"]
            yield Announce("jackpot", "{seat} takes the pot.", {"pot": pot})
            yield AddToCounter("coins")
            yield AddToCounter("pot", -pot)

    def after_pass(self, turn):
        yield AddToCounter("pot")

    def after_penalty(self, turn):
        yield CrossNext("green")

    def after_turn(self, turn):
        if turn.shared["pot"] == self.limit:
            yield EndGame("pot-full")

    def score_lines(self, sheet):
        yield "sevens", sheet.times_crossed("R7")


def jackpot(*, limit=12, **options):
    return Qwixx(rules=[ForSeats([0], Jackpot(limit)), ForSeats([1], Jackpot(limit))], **options)


@attrs.frozen
class Pot:
    banked: tuple[int, int] = (0, 0)
    seat: int = 0
    die: int | None = None


class BankOrLeave(authoring.WithStorage):
    """Bank a die, or leave it for one point. The first to bank 12 wins."""

    players = 2
    all_actions = ("bank", "leave")
    chance_actions = authoring.Dice(1)

    def initial_state(self):
        return Pot()

    def whose_turn(self, pot):
        return CHANCE if pot.die is None else pot.seat

    def legal_actions(self, pot, actor):
        return self.chance_actions if actor is CHANCE else self.all_actions

    def next_state(self, pot, actor, action):
        if actor is CHANCE:
            return attrs.evolve(pot, die=action.faces[0])
        gain = pot.die if action == "bank" else 1
        banked = tuple(each + gain * (seat == actor) for seat, each in enumerate(pot.banked))
        return Pot(banked, 1 - actor)

    def final_outcome(self, pot):
        if max(pot.banked) < 12:
            return None
        return Outcome(winners=[1 - pot.seat], scores=pot.banked, reason="twelve-banked")


class Spite(TurnRule):
    """A 7 strikes out the next seat's red 7, and fewer 7s break a tie."""

    def counters(self, setup):
        yield Counter("mercy", 4, start=4, shown=False, breaks_ties=True)

    def after_cross(self, crossing):
        if crossing.cell.number == 7:
            yield AddToCounter("mercy", -1)
            next_seat = (crossing.seat + 1) % crossing.players
            yield ToSeat(next_seat, StrikeOut(Cross("R", 7)))


def spite(**options):
    return Qwixx(rules=[Spite()], **options)


class Concede(quixo.Rule):
    """A player may give up, and no move may repeat the mover's last board."""

    def memories(self, setup):
        yield quixo.Memory("last")

    def choices(self, setup):
        yield "concede"

    def offers(self, turn):
        yield "concede"

    def forbids(self, play):
        if play.board == play.memories["last"]:
            return IllegalActionError("no-news", "That is your last board again.")
        return None

    def updates(self, play):
        return {"last": play.board}

    def after_choice(self, play):
        yield quixo.EndGame("conceded", winners=play.opponents)


def concede(*, size=4, move_limit=40):
    return quixo.Quixo(size=size, move_limit=move_limit, rules=[Concede()])


class Sticky(quixo.Rule):
    """The cube that was just pushed in may not be taken."""

    def memories(self, setup):
        yield quixo.Memory("pushed", shared=True)

    def updates(self, play):
        return {"pushed": getattr(play.action, "put", None)}

    def forbids(self, play):
        if play.action.take == play.memories["pushed"]:
            return IllegalActionError("sticky", "That cube was just pushed in.")
        return None


def sticky():
    return quixo.Quixo(size=4, move_limit=12, rules=[Sticky()])


GAMES = {
    "jokers": jokers,
    "jackpot": jackpot,
    "spite": spite,
    "concede": concede,
    "sticky": sticky,
    "bank-or-leave": BankOrLeave,
}
