import functools
import json
import pickle
import random
from collections import Counter

import attrs
import jsonschema
import pytest

from tabletop_rules import (
    CHANCE,
    IllegalActionError,
    InvalidStateError,
    NotationError,
    OptionError,
    load,
)
from tabletop_rules.bots import RandomBot, run_match
from tabletop_rules.qwixx import PASS, Cross, Sheet
from tabletop_rules.testing import check_game
from tabletop_rules_variants.cards.model import Card, Play, Take
from tests.effort import effort
from tests.helpers import SCHEMAS
from tests.variants.plain_cards import PlainCards

GAME = load("qwixx-cards")
JOKERS = load("qwixx-cards", jokers=True)
RED_FIVE = "R2 R3 R4 R5 R6"
YELLOW_LOCKED = "Y2 Y3 Y4 Y5 Y6 Y12"


def stored(hand="", *, game=GAME, crossed=("", ""), penalties=0, top="G5", held=5, **fields):
    """Seat 0 is to play. Its hand is filled up with spare cards, as is the rest of the table."""
    data = game.dump_state(game.initial_state())
    placed = [*hand.split(), top, *fields.get("display", ())]
    spare = [card for card in data["pile"] if card not in placed]
    spare.sort(key=lambda card: card[0] != "Y")
    hands = [hand.split(), []]
    for cards, size in zip(hands, (held, 4), strict=True):
        cards += [spare.pop(0) for _ in range(size - len(cards))]
    display = fields.get("display") or [spare.pop(0) for _ in range(4)]
    sheets = [functools.reduce(Sheet.cross, cells.split(), Sheet()).dump() for cells in crossed]
    sheets[0]["penalties"] = penalties
    table = {"hands": hands, "display": display, "top": top, "pile": spare, "sheets": sheets}
    return data | table | {"phase": "play"} | fields


def position(hand="", *, game=GAME, **more):
    return game.load_state(stored(hand, game=game, **more))


def at_number(hand="", **more):
    return position(hand, phase="number", waiting=[0, 1], **more)


def play(state, moves, game=GAME):
    for text in filter(None, moves.split(", ")):
        state = game.apply(state, game.parse_action(state, text))
    return state


def offered(state, game=GAME):
    return [str(action) for action in game.actions(state)]


def refusal(state, moves, game=GAME):
    *legal, last = moves.split(", ")
    state = play(state, ", ".join(legal), game)
    with pytest.raises(IllegalActionError) as caught:
        play(state, last, game)
    return caught.value


def laying(hand):
    return ", ".join(f"play {card}" for card in hand.split())


@pytest.mark.parametrize(
    ("hand", "crosses"),
    [
        ("B12 B11 B9", "B12, B11, B9"),
        ("R2 R4 R6", "R2, R4"),
        ("R2 R4 R6", "R4, R6"),
        ("G10 G8 G7", "G10, G8, G7"),
        ("R9 R10", "R9, R10"),  # The gap before the first cross is free.
    ],
)
def test_a_play_may_skip_one_cell(hand, crosses):
    state = play(position(hand), f"{laying(hand)}, {crosses}")
    assert ", ".join(map(str, state.sheets[0].crossed_cells())) == crosses
    assert (state.active, state.phase, state.sheets[0].penalties) == (1, "take", 0)
    assert sorted(map(str, state.played)) == sorted(hand.split())


@pytest.mark.parametrize("hand", ["R2 R4 R6", "G10 G8 G6", "G10 G7 G6"])
def test_a_play_may_not_skip_two(hand):
    state = play(position(hand), laying(hand))
    with pytest.raises(IllegalActionError):
        play(state, hand.replace(" ", ", "))


def test_crosses_of_a_play_count_toward_its_lock():
    state = position("R10 R11 R12", crossed=("R2 R3 R4", ""))
    assert refusal(state, "play R11, play R12, R12").code == "too-few-to-lock"
    assert play(state, "play R10, play R11, play R12, R10, R11, R12").sheets[0].score == 28


def test_a_lock_closes_the_row_for_its_owner_alone():
    state = at_number("R12", crossed=(RED_FIVE, YELLOW_LOCKED), top="G7")
    state = play(state, "Y7, pass, play R12, R12, take first")
    state = play(state, "draw B9")
    assert [sheet.closed_rows for sheet in state.sheets] == [(0,), (1,)]
    assert list(map(str, GAME.actions_for(state, 0))) == ["Y9", "G9", "B9", "pass"]
    assert list(map(str, GAME.actions_for(state, 1))) == ["R9", "G9", "B9", "pass"]


def test_cards_of_a_locked_color_are_played_without_a_cross():
    state = play(position("R7", crossed=(f"{RED_FIVE} R12", "")), "play R7")
    assert offered(state) == ["pass"]
    assert refusal(state, "R7").code == "row-closed"


@pytest.mark.parametrize(
    ("moves", "penalties"),
    [
        ("pass, R5, play B9, pass", 1),
        ("R5, pass, play B9, pass", 0),
        ("pass, pass, play B9, B9", 0),
    ],
)
def test_only_an_active_player_who_crossed_nothing_takes_a_penalty(moves, penalties):
    state = play(at_number("B9"), moves)
    assert [sheet.penalties for sheet in state.sheets] == [penalties, 0]
    assert str(state.top) == "G5"


def test_the_fourth_penalty_ends_the_game():
    outcome = GAME.outcome(play(position("B9", penalties=3), "play B9, pass"))
    assert (outcome.reason, outcome.scores, outcome.winners) == ("penalties", (-20, 0), (1,))


@pytest.mark.parametrize(("ending", "rest"), [("immediate", ""), ("finish-turn", "play B9, pass")])
def test_a_second_lock_with_the_number_on_the_pile(ending, rest):
    game = load("qwixx-cards", ending=ending)
    state = at_number("B9", game=game, crossed=("", f"{RED_FIVE} {YELLOW_LOCKED}"), top="G12")
    state = game.apply_for(state, 1, Cross("R", 12))
    assert game.waiting_for(state) == (0,)
    outcome = game.outcome(play(state, f"pass, {rest}", game))
    assert (outcome.reason, outcome.scores) == ("rows-locked", (-5 if rest else 0, 56))


def test_a_joker_joins_colored_cards():
    state = play(position("J3 R2 R5 B4", game=JOKERS), "play J3, play R2", JOKERS)
    assert offered(state, JOKERS) == ["play R5", "R2", "R3", "pass"]


def test_jokers_alone_take_the_color_of_their_first_cross():
    state = play(position("J7 J8 J9", game=JOKERS), laying("J7 J8 J9"), JOKERS)
    assert len(offered(state, JOKERS)) == 13
    assert offered(play(state, "G9", JOKERS), JOKERS) == ["G8", "G7", "pass"]


def test_a_joker_and_a_card_of_one_number_give_one_cross():
    state = play(position("J7 R7", game=JOKERS), "play J7, play R7, R7", JOKERS)
    assert (state.sheets[0].score, state.active) == (1, 1)


def test_taking_fills_the_hand_and_then_the_display_from_the_top_of_the_pile():
    state = position(held=3, phase="take", display=["R7", "B3", "B7", "R9"])
    state = play(state, "take 7, take third")
    assert {"R7", "R9"} <= set(map(str, state.hands[0]))
    state = play(state, "draw R11, draw B4")
    assert list(map(str, state.display)) == ["B3", "B7", "G5", "R11"]
    assert (state.number, GAME.waiting_for(state)) == (4, (0, 1))


def reshuffled():
    """The red 6 lies in the display from the first shuffle, and the green 6 from the second."""
    data = stored("R2 R3", held=3, phase="take", display=["B2", "B3", "R6", "B4"])
    state = GAME.load_state(data | {"pile": [], "played": data["pile"]})
    return play(state, "take first, take first, draw G6, draw R9")


def test_an_empty_pile_is_replaced_by_the_played_cards():
    data = stored(held=4, phase="take")
    state = GAME.load_state(data | {"pile": [], "played": data["pile"]})
    kinds = [event.kind for event in GAME.events(state, 0, Take(0))]
    assert kinds == ["took", "displayed", "reshuffled"]
    after = play(state, "take first")
    assert (after.pile, after.played) == (state.played, ())


def test_a_redeal_remembers_what_went_into_a_reshuffle():
    state = reshuffled()
    redeals = [GAME.redeal(state, 0, random.Random(seed)) for seed in range(60)]
    assert {str(each.display[0]) for each in redeals} == {"R6", "Y6"}
    assert {str(each.display[3]) for each in redeals} == {"G6", "B6"}


def test_a_redeal_is_uniform():
    state, rng = position("R2 R3 R4 R5 R6", top="G12"), random.Random(0)
    tops = Counter(GAME.redeal(state, 0, rng).top.color for _ in range(600))
    assert all(115 < tops[color] < 185 for color in "RYGB")


@pytest.mark.parametrize(
    ("moves", "code", "details"),
    [
        ("pass", "must-play", {"action": "pass"}),
        ("R2", "must-play", {"action": "R2"}),
        ("play G2", "not-in-hand", {"card": "G2"}),
        ("play R2, play B9", "wrong-color", {"card": "B9", "color": "R"}),
        ("play R2, play R3, play R5, play R6", "too-many-cards", {"card": "R6", "most": 3}),
        ("play R2, play R3, R2, play R5", "already-crossing", {"card": "R5"}),
        ("play R2, R3", "not-played", {"cell": "R3", "cells": ["R2"]}),
        (
            "play R2, play R3, play R5, R2, R5",
            "gap-too-wide",
            {"cell": "R5", "first": "R2", "skipped": 2, "most": 1},
        ),
        ("take first", "wrong-phase", {"action": "take first", "phase": "play"}),
        ("draw G2", "wrong-phase", {"action": "draw G2", "phase": "play"}),
        ("play R2, R2, take first, draw R2", "not-in-pile", {"card": "R2"}),
        ("play R2, R2, take first, draw G2, R3", "not-on-pile", {"cell": "R3", "number": 2}),
    ],
)
def test_refusals(moves, code, details):
    error = refusal(position("R2 R3 R5 R6 B9"), moves)
    assert (error.code, error.details) == (code, details)


def test_a_place_that_is_empty():
    error = refusal(position(held=3, phase="take"), "take first, take fourth")
    assert (error.code, error.details) == ("not-in-display", {"place": 3, "cards": 3})


@pytest.mark.parametrize(
    "junk", [None, "R2", [], Cross("R", 13), Take(4), Take(True), Play("R2"), Play(Card(2, "J"))]
)
def test_junk_is_no_action(junk):
    for call in (functools.partial(GAME.apply, position("R2")), GAME.encode_action):
        with pytest.raises(IllegalActionError) as caught:
            call(junk)
        assert caught.value.code == "not-an-action"


@pytest.mark.parametrize("seat", [True, 1.0, "1", None, 2, CHANCE])
def test_only_seats_answer_the_number(seat):
    assert GAME.actions_for(at_number(), seat) == ()
    with pytest.raises(IllegalActionError) as caught:
        GAME.apply_for(at_number(), seat, PASS)
    assert caught.value.code == "not-your-turn"
    assert "roll" not in caught.value.message


@pytest.mark.parametrize("text", ["", "take", "take 5", "take R7", "play J7", "play R13", "J7", 7])
def test_text_that_is_no_action(text):
    with pytest.raises(NotationError):
        GAME.parse_action(position(), text)


def test_other_spellings():
    texts = ["Play Joker 7", " play 7 red", "7 Blue", "TAKE second"]
    actions = [str(JOKERS.parse_action(JOKERS.initial_state(), text)) for text in texts]
    assert actions == ["play J7", "play R7", "B7", "take second"]


@pytest.mark.parametrize(
    "options",
    [{"players": 1}, {"players": 6}, {"first_player": 2}, {"ending": "soon"}, {"jokers": 1}],
)
def test_bad_options(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        load("qwixx-cards", **options)


def test_foreign_states():
    for other in (JOKERS, load("qwixx-cards", players=3), load("qwixx")):
        for method in (GAME.actions, GAME.outcome, GAME.view, GAME.dump_state):
            with pytest.raises(InvalidStateError):
                method(other.initial_state())


def test_a_game_that_has_been_used_can_be_pickled():
    assert GAME.decode_action(GAME.encode_action(PASS)) is PASS
    assert pickle.loads(pickle.dumps(GAME)) == GAME


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"played": ["R2"]}, "once, not 2"),
        ({"top": None}, "once, not 0"),
        ({"top": "J2"}, "not a card"),
        ({"hands": [[]]}, "2 items"),
        ({"phase": "take"}, "cannot hold 5"),
        ({"phase": "fill"}, "top is null"),
        ({"phase": "deal"}, "deal goes round"),
        ({"phase": "over"}, "no sheet ends it"),
        ({"phase": "number"}, "Seats wait"),
        ({"phase": "number", "waiting": [1, 0]}, "from the active one"),
        ({"crossed_number": True}, "has not crossed"),
        ({"run": ["R2"]}, "must be laid cards"),
        ({"reshuffles": [["R2"]]}, "last reshuffle"),
        ({"sheets": [Sheet().close_row(0).dump()] * 2}, "did not lock"),
        ({"sheets": [Sheet().dump() | {"penalties": 4}] * 2}, "last penalty"),
        ({"dice": None}, "unknown key"),
    ],
)
def test_stored_states_that_contradict_themselves(changes, problem):
    with pytest.raises(InvalidStateError, match=problem):
        GAME.load_state(stored("R2") | changes)


SETUPS = [
    {"players": players, "first_player": players - 2, "ending": ending, "jokers": jokers}
    for players in range(2, 6)
    for ending, jokers in [("finish-turn", players % 2 == 1), ("immediate", players % 2 == 0)]
]


@functools.cache
def whole_game(nth):
    """Return a game and its `(state, actor, action)`s, mostly the bot's, but in one game random."""
    game, rng, moves = load("qwixx-cards", **SETUPS[nth]), random.Random(nth), []
    state = game.initial_state()
    while waiting := game.waiting_for(state):
        actor = rng.choice(waiting)
        if actor is CHANCE or rng.random() < (0.9 if nth == 7 else 0.05):
            action = rng.choice(game.actions_for(state, actor))
        else:
            action = game.traits.bot.choose(game, state, actor, rng)
        moves.append((state, actor, action))
        state = game.apply_for(*moves[-1])
    return game, moves, state


every_setup = pytest.mark.parametrize("nth", range(len(SETUPS)))


def test_the_sample_games_reach_locks_penalties_and_reshuffles():
    ends = [whole_game(nth)[2] for nth in range(len(SETUPS))]
    assert sum(any(len(sheet.closed_rows) == 2 for sheet in end.sheets) for end in ends) >= 3
    assert any(sheet.penalties == 4 for end in ends for sheet in end.sheets)
    assert {len(end.reshuffles) for end in ends} >= {0, 1, 2}


@every_setup
def test_a_plain_model_agrees(nth):
    game, moves, end = whole_game(nth)
    model = PlainCards(**SETUPS[nth])
    for state, actor, action in moves:
        assert model.offers == {
            "chance" if each is CHANCE else each: set(map(str, game.actions_for(state, each)))
            for each in game.waiting_for(state)
        }
        assert model.scores() == [sheet.score for sheet in state.sheets]
        model.play(actor, str(action))
    outcome = game.outcome(end)
    assert (model.offers, model.reason) == ({}, outcome.reason)
    assert model.scores() == list(outcome.scores)


@every_setup
def test_cards_are_conserved_and_every_state_can_be_stored(nth):
    game, moves, end = whole_game(nth)
    for state in [*(move[0] for move in moves), end]:
        assert len(set(state.cards)) == len(state.cards) == (55 if game.jokers else 44)
        assert game.load_state(json.loads(json.dumps(game.dump_state(state)))) == state


def all_that_is_given(game, state, seat):
    answers = []
    for action in map(game.decode_action, range(0, game.action_count, 3)):
        try:
            events = game.events(state, seat, action)
        except IllegalActionError as error:
            answers.append((error.code, error.message, error.details))
        else:
            answers.append([(event, event.text()) for event in events])
    choice = game.actions_for(state, seat) and game.traits.bot.choose(game, state, seat, None)
    views = game.view(state, viewer=seat), game.view(state), repr(state)
    return answers, choice, views, game.observe(state, seat)


@every_setup
def test_a_seat_cannot_tell_a_redeal_and_a_redeal_cannot_tell_the_truth(nth):
    game, moves, _ = whole_game(nth)
    rng, changed = random.Random(nth), 0
    for state, actor, _ in rng.sample(moves, 20):
        seat = rng.randrange(game.players) if actor is CHANCE or rng.random() < 0.3 else actor
        other = game.redeal(state, seat, rng)
        changed += other != state
        assert game.load_state(game.dump_state(other)) == other
        assert all_that_is_given(game, other, seat) == all_that_is_given(game, state, seat)
        again = [game.redeal(each, seat, random.Random(1)) for each in (state, other)]
        assert again[0] == again[1]
    assert changed >= 15


@every_setup
def test_events_name_a_color_only_to_its_holder_until_it_is_played(nth):
    game, moves, _ = whole_game(nth)
    for move in moves:
        for viewer in (None, 1):
            for event in game.events(*move, viewer=viewer):
                if event.kind in ("dealt", "took", "displayed", "pile-shows"):
                    is_holder = viewer is not None and viewer == event.seat
                    words = set(event.text().split()) & {"red", "yellow", "green", "blue", "joker"}
                    assert bool(event.data.get("color")) == bool(words) == is_holder


def test_another_card_of_the_color_in_hand_does_not_show():
    views = [GAME.view(play(position(hand), "play R9")) for hand in ("R9 R12", "R9 B12")]
    assert views[0] == views[1]


def validator(name):
    schema = json.loads((SCHEMAS / f"{name}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_views_and_events_fit_their_schemas():
    views, events, kinds = validator("qwixx-cards-view"), validator("qwixx-cards-event"), {}
    for nth in (1, 6, 7):
        game, moves, end = whole_game(nth)
        for state in [*(move[0] for move in moves[::40]), end]:
            views.validate(game.view(state, viewer=state.active))
        kinds |= {e.kind: e.as_dict() for move in moves for e in game.events(*move, viewer=0)}
    assert len(kinds) == 11
    for event in kinds.values():
        events.validate(event)
        assert events.is_valid(event | {"data": {}}) == (not event["data"])
    assert not views.is_valid(game.view(end) | {"cards": [{"title": "Pile", "cards": [{}]}]})


def test_the_bot_beats_random_play():
    result = run_match(GAME, [GAME.traits.bot, RandomBot()], games=40, seed=0)
    assert result.standings[0].wins >= 38


def test_the_laws_hold_with_jokers_and_five_players():
    check_game(
        load("qwixx-cards", players=5, jokers=True),
        max_examples=1,
        max_moves=effort(quick=10, thorough=50),
    )


def test_the_ending_tells_of_a_third_locked_row():
    game, sheet = load("qwixx-cards"), Sheet()
    for cell in [
        "R2",
        "R3",
        "R4",
        "R5",
        "R6",
        "R12",
        "Y2",
        "Y3",
        "Y4",
        "Y5",
        "Y6",
        "Y12",
        "B12",
        "B11",
        "B10",
        "B9",
        "B8",
        "B2",
    ]:
        sheet = sheet.cross(cell)
    state = attrs.evolve(game.initial_state(), phase="over", sheets=(sheet, Sheet()))
    assert "Three rows are locked." in game.render_text(state)
