"""What the base class makes of five hooks."""

import collections
import gc
import weakref

import attrs
import pytest

import tabletop_rules
from tabletop_rules import (
    IllegalActionError,
    InvalidStateError,
    NotationError,
    OptionError,
    PluginError,
    Table,
    authoring,
)
from tabletop_rules.authoring import Throw
from tabletop_rules.core.generic import apply_for
from tabletop_rules.testing import check_game
from tests.authoring.games import FiveDice, FourInARow, Guessing, Heap, Nim
from tests.helpers import after, message, refusal

OPTIONAL = "Storable Simultaneous TextDrawable SvgDrawable Encodable Eventful Viewable Concealed"


def protocols_of(game):
    return {name for name in OPTIONAL.split() if isinstance(game, getattr(tabletop_rules, name))}


def test_a_game_has_only_the_protocols_that_it_has_earned():
    assert protocols_of(Nim()) == set()
    assert protocols_of(FourInARow()) == set(OPTIONAL.split()) - {"Simultaneous", "Concealed"}
    assert {"Simultaneous", "Eventful"} & protocols_of(Guessing()) == {"Simultaneous"}


@pytest.mark.parametrize("game", [Nim(), Guessing()], ids=["nim", "guessing"])
def test_it_keeps_the_laws(game):
    assert check_game(game, max_examples=3) is None


def test_a_missing_hook_is_named():
    class Unfinished(Nim, authoring.WithEncoding):
        pass

    assert "observation" in message(TypeError, Unfinished)


def test_the_order_of_refusals():
    game = Nim()
    late, over = Heap(1), Heap(0)
    assert refusal(apply_for, game, over, 1, "dance").startswith("not-an-action: 'dance' is not")
    assert refusal(apply_for, game, over, 1, "take 3").startswith("game-over")
    assert refusal(apply_for, game, late, 1, "take 3").startswith("not-your-turn")
    assert refusal(game.apply, late, "take 3") == (
        "not-allowed: 'take 3' cannot be played now; try take 1."
    )


def test_the_authors_reason_is_worked_out_only_on_failure():
    class Reasoned(Nim):
        def why_not(self, heap, seat, action):
            asked.append(action)
            return IllegalActionError("too-many", f"Only {heap.left} is left.")

    asked, game = [], Reasoned()
    state = after(game, "take 3", "take 3")
    assert asked == []
    assert refusal(game.apply, state, "take 2") == "too-many: Only 1 is left."


@pytest.mark.parametrize("lookalike", [True, 1.0, "1", [1], None])
def test_what_only_equals_an_action_is_not_one(lookalike):
    game = FourInARow()
    assert refusal(game.apply, game.initial_state(), lookalike).startswith("not-an-action")


def test_a_numpy_number_is_played_as_the_games_own():
    import numpy as np

    game = FourInARow()
    assert type(game.apply(game.initial_state(), np.int64(3)).last) is int


def test_chance_and_seats_keep_to_their_own_actions():
    game = FiveDice()
    assert (
        refusal(game.apply, game.initial_state(), "sum") == "wrong-phase: A roll must come first."
    )
    rolled = after(game, "1 2 3 4 5")
    assert refusal(game.apply, rolled, Throw([1] * 5)) == "wrong-phase: It is not time to roll."


@pytest.mark.parametrize("text", ["take 2", "TAKE2", "  Take\t 2\n", "ｔａｋｅ ２", "\ufefftake 2"])
def test_notation_forgives_case_and_spacing(text):
    assert Nim().parse_action(Heap(), text) == "take 2"


def test_notation_suggests_the_nearest_legal_action():
    assert message(NotationError, Nim().parse_action, Heap(1), "tkae 3").endswith("'take 3'?")
    assert message(NotationError, Nim().parse_action, Heap(1), "take 4").endswith("'take 1'?")
    assert message(NotationError, Nim().parse_action, Heap(2), "?").endswith("take 1 or take 2.")


def test_notation_never_guesses_between_two_actions():
    class Alike(Nim):
        all_actions = ("Ab", "aB", "1 2", "12", "1 23")

    read = Alike().parse_action
    assert [read(Heap(), text) for text in ("Ab", "aB", "1  2", "12")] == ["Ab", "aB", "1 2", "12"]
    assert "may mean Ab or aB" in message(NotationError, read, Heap(), "ab")
    assert "not an action" in message(NotationError, read, Heap(), "12 3")


def test_two_actions_that_are_written_alike_are_the_authors_error():
    class Twice(Nim):
        all_actions = (1, "1")

    assert "two actions written '1'" in message(PluginError, Twice().apply, Heap(), 1)


def test_states_actors_and_viewers_are_checked():
    game, foreign = FourInARow(), Heap()
    for question in ("to_act", "actions", "outcome", "dump_state", "view", "render_svg"):
        assert "not a state of this game" in message(
            InvalidStateError, getattr(game, question), foreign
        )
    start = game.initial_state()
    assert "viewer" in message(OptionError, game.view, start, viewer=2)
    assert "viewer" in message(OptionError, game.events, start, 0, 1, viewer=True)
    assert "seat" in message(OptionError, game.observe, start, -1)
    assert refusal(game.events, start, 1, 1).startswith("not-your-turn")


def test_ids_follow_the_declaration_and_the_shape_follows_the_observation():
    game = FiveDice(players=3)
    assert (game.action_count, game.encode_action("sum"), game.decode_action(0)) == (36, 4, "sixes")
    assert game.observation_shape == (3 * 7 + 31,)
    assert refusal(game.encode_action, Throw([1] * 5)).startswith(
        "not-an-action: '1 1 1 1 1' has no"
    )
    assert refusal(game.decode_action, 36).startswith("not-an-action")


def test_answers_come_in_any_order():
    table = Table(Guessing(), seed=1)
    table.play(2, "4")
    assert table.waiting_for == (0, 1)
    assert refusal(table.play, 2, "1").startswith("not-your-turn")


@pytest.mark.parametrize(
    ("base", "method", "hook"),
    [
        (Nim, "apply", "next_state"),
        (Guessing, "apply_for", "why_not"),
        (Nim, "to_act", "whose_turn"),
    ],
)
def test_an_override_of_the_protocol_names_the_hook_to_use(base, method, hook):
    said = message(TypeError, type, "Mine", (base,), {method: lambda *_: None})
    assert said.startswith(f"Mine cannot override {method}; override ")
    assert hook in said


def test_a_mixin_cannot_override_the_protocol_either():
    class Loud:
        def outcome(self, state):
            return None

    assert "cannot override outcome" in message(TypeError, type, "Mine", (Loud, Nim), {})


def test_nothing_keeps_a_game_alive():
    game = Nim()
    after(game, "take 1")
    reference = weakref.ref(game)
    del game
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize("decorate", [attrs.frozen, attrs.define, attrs.frozen(weakref_slot=False)])
def test_a_game_may_be_any_kind_of_class(decorate):
    @decorate
    class Mine(Nim):
        players: int = 2

    assert after(Mine(), "take 2") == Heap(5, 1)


def test_each_hook_runs_once_for_a_move():
    calls = collections.Counter()

    class Counting(Nim):
        def final_outcome(self, state):
            calls["final_outcome"] += 1
            return super().final_outcome(state)

        def legal_actions(self, state, seat):
            calls["legal_actions"] += 1
            return super().legal_actions(state, seat)

    game = Counting()
    state = game.initial_state()
    assert game.outcome(state) is None
    game.apply(state, game.actions(state)[0])
    assert calls == {"final_outcome": 1, "legal_actions": 1}
