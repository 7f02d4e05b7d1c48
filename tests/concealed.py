"""Tiny games with secrets. `Guess` is small enough to list every history of."""

import attrs

from tabletop_rules import CHANCE, Event, IllegalActionError, Outcome
from tabletop_rules.authoring import InAnyOrder, WithEvents, WithSecrets, WithView
from tabletop_rules.core.views import basic_view, game_over_event


@attrs.frozen
class Deal:
    hands: tuple = ()  # One card for each seat.
    seen: tuple = ((), ())  # The spare cards that each seat has peeked at, in order.
    turn: int = 0
    peeking: bool = False
    winner: int | None = None


@attrs.frozen
class Guess:
    """Two seats get a secret card each. Name the other's to win; name a wrong one and you lose.

    In place of a guess, a seat may look at a random spare card, `peeks` times in a game. Seat 0
    begins, so with 4 cards and no peeks an honest player there wins one game in three.
    """

    cards: int = 4
    peeks: int = 0
    players = 2
    score_range = None

    def initial_state(self):
        return Deal()

    def to_act(self, state):
        if state.winner is not None:
            return None
        return CHANCE if len(state.hands) < 2 or state.peeking else state.turn

    def actions(self, state):
        actor = self.to_act(state)
        if actor is None:
            return ()
        if actor is CHANCE:
            return tuple(f"card {c}" for c in self._cards_but(state.hands + state.seen[state.turn]))
        guesses = tuple(f"guess {card}" for card in self._cards_but([state.hands[actor]]))
        return (*guesses, "peek") if len(state.seen[actor]) < self.peeks else guesses

    def apply(self, state, action):
        if state.winner is not None:
            raise IllegalActionError("game-over", "The game is over.")
        if action not in self.actions(state):
            raise IllegalActionError("not-an-action", "That cannot be played here.")
        if action == "peek":
            return attrs.evolve(state, peeking=True)
        card, seat, other = int(action.split()[1]), state.turn, 1 - state.turn
        if len(state.hands) < 2:
            return attrs.evolve(state, hands=(*state.hands, card))
        if state.peeking:
            seen = _with(state.seen, seat, (*state.seen[seat], card))
            return attrs.evolve(state, seen=seen, turn=other, peeking=False)
        return attrs.evolve(state, winner=seat if card == state.hands[other] else other)

    def outcome(self, state):
        return None if state.winner is None else Outcome(winners=[state.winner], reason="guessed")

    def redeal(self, state, seat, rng):
        other = 1 - seat
        if other >= len(state.hands):
            return state
        own = state.hands[seat : seat + 1]
        hands = _with(state.hands, other, rng.choice(self._cards_but(own + state.seen[seat])))
        seen = tuple(rng.sample(self._cards_but(hands), len(state.seen[other])))
        return attrs.evolve(state, hands=hands, seen=_with(state.seen, other, seen))

    def view(self, state, *, viewer=None):
        view = basic_view(self, state, viewer)
        dealt = viewer is not None and viewer < len(state.hands)
        return view | {
            "card": state.hands[viewer] if dealt else None,
            "seen": sorted(state.seen[viewer]) if dealt else [],
            "peeks": [len(cards) for cards in state.seen],
        }

    def events(self, state, actor, action, *, viewer=None):
        after = self.apply(state, action)
        if actor is CHANCE:
            seat = state.turn if state.peeking else len(state.hands)
            card = action if viewer == seat else "a card"
            return [Event("saw", seat, {"card": card}, sentence=f"{{seat}} sees {card}.")]
        played = Event("played", actor, {"action": action}, sentence=f"{{seat}} plays {action}.")
        outcome = self.outcome(after)
        return [played] if outcome is None else [played, game_over_event(outcome)]

    def view_as_text(self, view, *, names=None):
        card = "hidden" if view["card"] is None else view["card"]
        return f"Card: {card}. Seen: {view['seen']}. Peeks: {view['peeks']}."

    def view_as_svg(self, view, *, names=None, events=()):
        buttons = "".join(
            f'<text x="4" y="{40 + 16 * line}" data-action="{action}" role="button" tabindex="0" '
            f'aria-label="{action}">{action}</text>'
            for line, action in enumerate(view["actions"])
        )
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="160" '
            f'viewBox="0 0 320 160" role="{"group" if buttons else "img"}">'
            f'<text x="4" y="16">{self.view_as_text(view)}</text>{buttons}</svg>'
        )

    def render_text(self, state, *, names=None):
        return self.view_as_text(self.view(state))

    def render_svg(self, state, *, names=None):
        return self.view_as_svg(self.view(state))

    @property
    def action_count(self):
        return self.cards + 1

    @property
    def observation_shape(self):
        return (2 * self.cards,)

    def encode_action(self, action):
        return self.cards if action == "peek" else int(action.split()[1])

    def decode_action(self, action_id):
        return "peek" if action_id == self.cards else f"guess {action_id}"

    def observe(self, state, seat):
        known = (state.hands[seat : seat + 1], state.seen[seat])
        return [float(card in cards) for cards in known for card in range(self.cards)]

    def _cards_but(self, taken):
        return [card for card in range(self.cards) if card not in taken]


@attrs.frozen
class Boxes(WithSecrets, WithView):
    """One of 100 boxes holds a ring. A state is that box, and the boxes that were opened."""

    claims: str = ""  # What `shows_nothing` says: never true, always true, or by the ring's box.
    players = 1
    all_actions = chance_actions = range(100)

    def initial_state(self):
        return (None, ())

    def whose_turn(self, state):
        return CHANCE if state[0] is None else 0

    def legal_actions(self, state, actor):
        return self.all_actions if actor is CHANCE else [len(state[1])]

    def next_state(self, state, actor, action):
        return (action, ()) if actor is CHANCE else (state[0], (*state[1], action))

    def final_outcome(self, state):
        return Outcome(winners=[], reason="tired") if len(state[1]) == 2 else None

    def redealt(self, state, seat, rng):
        ring, opened = state
        return state if ring in (None, *opened) else (rng.randrange(len(opened), 100), opened)

    def view_keys(self, state, common):
        return {"found": state[0] in state[1]}

    def shows_nothing(self, state, seat, action, viewer):
        return self.claims == "always" or (self.claims == "if empty" and action != state[0])


class Showdown(InAnyOrder, WithSecrets):
    """Rock, paper, scissors, with no events of its own."""

    players = 2
    all_actions = ("rock", "paper", "scissors")

    def initial_state(self):
        return (None, None)

    def who_may_act(self, state):
        return [seat for seat, shape in enumerate(state) if shape is None]

    def legal_actions(self, state, actor):
        return self.all_actions

    def next_state(self, state, actor, action):
        return _with(state, actor, action)

    def final_outcome(self, state):
        if None in state:
            return None
        first, second = map(self.all_actions.index, state)
        return Outcome(winners=[[], [0], [1]][(first - second) % 3], reason="shown")

    def redealt(self, state, seat, rng):
        is_sealed = state[seat] is None and state[1 - seat] is not None
        return _with(state, 1 - seat, rng.choice(self.all_actions)) if is_sealed else state


class LoudShowdown(Showdown, WithEvents):
    def events_between(self, before, actor, action, after, viewer):
        yield Event("chose", actor, {"shape": action})


class Peeker:
    """A cheat, which names the card that its state shows in the other hand."""

    def choose(self, game, state, seat, rng):
        return f"guess {state.hands[1 - seat]}"


def _with(values, index, value):
    return (*values[:index], value, *values[index + 1 :])
