"""A plugin as an outsider wrote it against 0.2.0. It is never edited.

Its classes have members under names that a later release might want.
"""

import attrs

from tabletop_rules import CHANCE, Event, IllegalActionError, Outcome, Traits
from tabletop_rules.authoring import basic_view, game_over_error, game_over_event
from tabletop_rules.bots import QwixxBot
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import (
    PASS,
    AddToCounter,
    Announce,
    Ask,
    Counter,
    CrossNext,
    EndGame,
    ForSeats,
    Question,
    Qwixx,
    Reroll,
    Series,
    TurnRule,
)
from tabletop_rules_variants.cards import QwixxCards
from tabletop_rules_variants.duel import Duel


@attrs.frozen
class Jackpot(TurnRule):
    """Passes fill a shared pot. A double lets the active player take it, or roll the white dice."""

    limit: int = 12
    winners = pawns = strikes = tie_break = "not a hook"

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
class Hand:
    cards: tuple = ()
    bets: tuple = ()


class HighCard:
    """Each seat is dealt one of five cards. Either may fold; otherwise the higher card wins."""

    players = 2
    traits = Traits(zero_sum=True)
    describe = can_undo = legal = result = "not a protocol"

    def initial_state(self):
        return Hand()

    def to_act(self, state):
        if len(state.cards) < 2:
            return CHANCE
        return None if "fold" in state.bets or len(state.bets) == 2 else len(state.bets)

    def actions(self, state):
        actor = self.to_act(state)
        if actor is CHANCE:
            return [card for card in range(5) if card not in state.cards]
        return [] if actor is None else ["stay", "fold"]

    def apply(self, state, action):
        if self.to_act(state) is None:
            raise game_over_error()
        if type(action) not in (int, str) or action not in self.actions(state):
            raise IllegalActionError("no-way", "That cannot be played.", {"stage": len(state.bets)})
        if self.to_act(state) is CHANCE:
            return Hand((*state.cards, action))
        return Hand(state.cards, (*state.bets, action))

    def outcome(self, state):
        if self.to_act(state) is not None:
            return None
        if "fold" in state.bets:
            return Outcome(winners=[1 - state.bets.index("fold")], reason="folded")
        return Outcome(winners=[state.cards.index(max(state.cards))], reason="shown")

    def redeal(self, state, seat, rng):
        if state.bets == ("stay", "stay"):
            return state
        own = state.cards[seat : seat + 1]
        other = rng.choice([card for card in range(5) if card not in own])
        cards = tuple(card if holder == seat else other for holder, card in enumerate(state.cards))
        return Hand(cards, state.bets)

    def view(self, state, *, viewer=None):
        shown = state.bets == ("stay", "stay")
        cards = [card if shown or seat == viewer else None for seat, card in enumerate(state.cards)]
        return basic_view(self, state, viewer) | {"cards": cards, "bets": list(state.bets)}

    def events(self, state, actor, action, *, viewer=None):
        after = self.apply(state, action)
        if actor is CHANCE:
            seat = len(state.cards)
            return [Event("dealt", seat, {"card": action if viewer == seat else None})]
        bet = Event("bet", actor, {"bet": action}, sentence=f"{{seat}} says {action}.")
        outcome = self.outcome(after)
        return [bet] if outcome is None else [bet, game_over_event(outcome)]


class Banning:
    """Bans the actions that `is_banned`, unless there are no others."""

    rule = memory = legal = refusal = describe = scene = "not the library's"

    def actions(self, state):
        actions = super().actions(state)
        if self.to_act(state) is CHANCE:
            return actions
        return tuple(action for action in actions if not self.is_banned(str(action))) or actions

    def apply(self, state, action):
        after = super().apply(state, action)
        if action not in self.actions(state):
            raise IllegalActionError("banned", f"{action} is banned here.")
        return after


class NoSevens(Banning, Qwixx):
    def is_banned(self, text):
        return text.endswith("7")


class ShortSeries(Series):
    legal = describe = "not the library's"

    def __init__(self):
        super().__init__(Qwixx(), games=2)

    def outcome(self, state):
        outcome = super().outcome(state)
        return outcome and attrs.evolve(outcome, reason="short-series")


@attrs.frozen(kw_only=True)
class NoCorners(Banning, Quixo):
    rules: tuple = ("a1", "a4", "d1", "d4")

    def is_banned(self, text):
        return text[:2] in self.rules

    def view(self, state, *, viewer=None):
        return super().view(state, viewer=viewer) | {"banned": list(self.rules)}


def no_corners(**options):
    return NoCorners(size=4, move_limit=30, **options)


class QuietDuel(Duel):
    legal = describe = result = "not the library's"

    def events(self, state, actor, action, *, viewer=None):
        events = super().events(state, actor, action, viewer=viewer)
        return tuple(event for event in events if event.kind != "passed")


@attrs.frozen(kw_only=True)
class NoTwelves(QwixxCards):
    legal: str = "not the library's"

    def actions_for(self, state, seat):
        actions = super().actions_for(state, seat)
        return tuple(action for action in actions if str(action) != "R12")

    def actions(self, state):
        actor = self.to_act(state)
        return () if actor is None else self.actions_for(state, actor)

    def apply_for(self, state, seat, action):
        after = super().apply_for(state, seat, action)
        if str(action) == "R12":
            raise IllegalActionError("banned", "R12 is banned here.")
        return after


@attrs.frozen
class Tidy(QwixxBot):
    model: str = "not the library's"

    def choose(self, game, state, seat, rng):
        return self.rank(game, state, seat)[0].action
