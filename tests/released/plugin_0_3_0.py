"""A plugin as an outsider wrote it against 0.3.0. It is never edited.

Its classes have members under names that a later release might want.
"""

import attrs

from tabletop_rules import CHANCE, Event, IllegalActionError, Outcome, authoring, quixo, qwixx


@attrs.frozen
class Pot:
    banked: tuple[int, int] = (0, 0)
    seat: int = 0
    die: int | None = None


class BankOrLeave(
    authoring.WithStorage, authoring.WithEvents, authoring.WithPictures, authoring.WithEncoding
):
    """Bank a die, or leave it for one point. The first to bank 12 wins."""

    players = 2
    all_actions = ("bank", "leave")
    chance_actions = authoring.Dice(1)
    summary = bot = options = name = "theirs"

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

    def events_between(self, before, actor, action, after, viewer):
        if action == "bank":
            yield Event("banked", actor, {"points": before.die}, sentence="{seat} banks.")

    def pieces(self, pot, viewer):
        yield authoring.DiceTray([pot.die])
        yield authoring.ScoreTable({"banked": pot.banked})
        yield authoring.Note("The first to 12 wins.")

    def observation(self, pot, seat):
        yield from (min(pot.banked[each], 12) / 12 for each in (seat, 1 - seat))
        yield (pot.die or 0) / 6


class Spite(qwixx.TurnRule):
    """A 7 strikes out the next seat's red 7, and fewer 7s break a tie."""

    title = weight = "theirs"

    def counters(self, setup):
        yield qwixx.Counter("mercy", 4, start=4, shown=False, breaks_ties=True)

    def after_cross(self, crossing):
        if crossing.cell.number == 7:
            yield qwixx.AddToCounter("mercy", -1)
            next_seat = (crossing.seat + 1) % crossing.players
            yield qwixx.ToSeat(next_seat, qwixx.StrikeOut(qwixx.Cross("R", 7)))

    def notes(self, turn):
        yield qwixx.Note("Sevens are spiteful.", code="spite")


def spite(**options):
    return qwixx.Qwixx(rules=[Spite()], **options)


class Concede(quixo.Rule):
    """A player may give up, and no move may repeat the mover's last board."""

    title = weight = "theirs"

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
    return quixo.QuixoVariant(size=size, move_limit=move_limit, rules=[Concede()])
