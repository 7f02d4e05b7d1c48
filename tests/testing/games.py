"""Small games with a planted fault."""

import attrs

from tabletop_rules import CHANCE, Event, IllegalActionError, Outcome, Traits
from tabletop_rules.authoring import basic_view, game_over_error, game_over_event
from tests.authoring.games import Nim
from tests.helpers import Race

CARDS = (1, 2, 3, 4)


@attrs.frozen
class HighCard:
    """Each seat gets a card, then stays or raises. `leak` names where a secret gets out."""

    leak: str = ""
    players = 2
    action_count, observation_shape, score_range = 2, (1,), None

    def initial_state(self):
        return (), ()

    def to_act(self, state):
        cards, bets = state
        return CHANCE if len(cards) < 2 else len(bets) if len(bets) < 2 else None

    def actions(self, state):
        cards, bets = state
        if len(cards) < 2:
            return tuple(card for card in CARDS if card not in cards)
        if self.leak == "actions" and not bets and cards[1] == 4:
            return ("stay",)
        return ("stay", "raise") if len(bets) < 2 else ()

    def apply(self, state, action):
        cards, bets = state
        if action not in self.actions(state):
            hint = f" The cards are {cards}." if self.leak == "refusals" else ""
            details = {"cards": [*cards]} if self.leak == "details" else {}
            raise IllegalActionError("illegal", f"Not now.{hint}", details)
        return ((*cards, action), bets) if len(cards) < 2 else (cards, (*bets, action))

    def outcome(self, state):
        cards, bets = state
        return Outcome(winners=[cards.index(max(cards))], reason="high") if len(bets) == 2 else None

    def redeal(self, state, seat, rng):
        cards, bets = state
        if len(bets) == 2 or self.leak == "redeal":
            return state
        own = cards[seat : seat + 1]
        unseen = rng.sample([card for card in CARDS if card not in own], 2)
        return tuple(c if owner == seat else unseen[owner] for owner, c in enumerate(cards)), bets

    def view(self, state, *, viewer=None):
        cards, bets = state
        leaks = self.leak == ("spectator" if viewer is None else "view")
        seen = [c if leaks or owner == viewer else None for owner, c in enumerate(cards)]
        return basic_view(self, state, viewer) | {"cards": seen, "bets": [*bets]}

    def events(self, state, actor, action, *, viewer=None):
        if outcome := self.outcome(self.apply(state, action)):
            return [game_over_event(outcome)]
        if actor is not CHANCE:
            return [Event("bet", actor, {"cards": [*state[0]]} if self.leak == "bets" else {})]
        seat = len(state[0])
        card = action if viewer == seat or self.leak == "events" else None
        sentence = f"A {action if self.leak == 'sentence' else 'card'} is dealt."
        return [Event("dealt", seat, {"card": card}, sentence=sentence)]

    def render_text(self, state, *, names=None):
        return str(state if self.leak == "text" else state[1])

    def render_svg(self, state, *, names=None):
        shown = state[0] if self.leak == "picture" else ""
        return f'<svg xmlns="http://www.w3.org/2000/svg">{shown}</svg>'

    def encode_action(self, action):
        return ("stay", "raise").index(action)

    def decode_action(self, action_id):
        return ("stay", "raise")[action_id]

    def observe(self, state, seat):
        cards = state[0] if self.leak == "observation" else state[0][seat : seat + 1]
        return [sum(cards) / 7]


class Lenient(Race):
    def apply(self, state, action):
        return state if self.outcome(state) else super().apply(state, action)


@attrs.frozen
class Spot:
    place: int
    fresh: bool = attrs.field(default=True, eq=False)


class StaleOncePickled(Spot):
    def __reduce__(self):
        return type(self), (self.place, False)


@attrs.frozen
class Walk:
    """Walk to 6. In one respect, play depends on `fresh`, which equality leaves out."""

    spot: type = Spot
    differs: str = "successor"
    players = 2

    def slips(self, state, respect):
        return respect == self.differs and not state.fresh

    def initial_state(self):
        return self.spot(0)

    def to_act(self, state):
        return None if state.place >= 6 else int(self.slips(state, "actor"))

    def actions(self, state):
        return () if state.place >= 6 else (2, 1) if self.slips(state, "actions") else (1, 2)

    def apply(self, state, action):
        if action not in self.actions(state) or self.slips(state, "refusal"):
            raise IllegalActionError("illegal", "Not now.")
        bonus = action == 2 and state.place == 3 and self.slips(state, "successor")
        return self.spot(state.place + action + bonus, not self.slips(state, "ending"))

    def outcome(self, state):
        if state.place < 6:
            return None
        return Outcome(winners=[int(self.slips(state, "outcome"))], reason="goal")


class Marathon(Race):
    """Exactly `goal` moves long, with so many actions at each."""

    width = 2

    def actions(self, state):
        return range(self.width) if state[0] < self.goal else ()

    def to_act(self, state):
        return 0 if state[0] < self.goal else None

    def apply(self, state, action):
        if action not in self.actions(state):
            return super().apply(state, None)
        return (state[0] + 1, 1, action)


class WideMarathon(Marathon):
    width = 2**60


class Forgetful(Nim):
    all_actions = ("take 1", "take 2")


class OverFirst(Nim):
    def why_not_an_action(self, action):
        return super().why_not_an_action(action) and game_over_error()


def with_traits(base, *arguments, **traits):
    return type("Claiming", (base,), {"traits": Traits(**traits)})(*arguments)
