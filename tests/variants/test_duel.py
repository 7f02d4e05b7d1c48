import collections
import functools
import json
import random

import jsonschema
import pytest

from tabletop_rules import CHANCE, IllegalActionError, InvalidStateError, OptionError, load
from tabletop_rules.bots import RandomBot, run_match
from tabletop_rules.qwixx import PASS, Choice, Cross, Roll
from tabletop_rules.testing import check_game
from tests.effort import effort
from tests.helpers import SCHEMAS
from tests.variants.duel_model import NUMBERS, Model

GAME = load("qwixx-duel")
SEVEN = "W3 W4 R3 Y1 G1 B1"
TWELVE = "W6 W6 R1 Y1 G1 B1"
YELLOW_LOCKED = {"Y2": 5, "Y12": 1}


def stored(mine=(), theirs=(), **changes):
    """Return a stored state in which seat 0 is about to roll."""
    blank = GAME.dump_state(GAME.initial_state())
    return blank | {"tokens": [dict(mine), dict(theirs)]} | changes


def at(mine=(), theirs=(), **changes):
    return GAME.load_state(stored(mine, theirs, **changes))


def play(state, *texts):
    for text in texts:
        state = GAME.apply(state, GAME.parse_action(state, text))
    return state


def refused(state, action):
    with pytest.raises(IllegalActionError) as caught:
        GAME.apply(state, GAME.parse_action(state, action) if isinstance(action, str) else action)
    return caught.value.code, caught.value.details


def events(state, text):
    return GAME.events(state, GAME.to_act(state), GAME.parse_action(state, text))


def kinds(state, text):
    return [event.kind for event in events(state, text)]


def tokens(state):
    return GAME.dump_state(state)["tokens"]


def supplies(state):
    return [player["supply"] for player in GAME.view(state)["players"]]


def test_only_the_active_player_uses_a_roll():
    game = load("qwixx-duel", first_player=1)
    state, actors = game.initial_state(), []
    for text in (SEVEN, "R7", "pass", SEVEN, "pass", "Y4"):
        actors.append(game.to_act(state))
        state = play(state, text)
    assert actors == [CHANCE, 1, 1, CHANCE, 0, 0]
    assert GAME.view(state)["scores"] == [1, 1]


@pytest.mark.parametrize("seat", [2, -1, True, "0", None])
def test_a_bad_first_player(seat):
    with pytest.raises(OptionError, match="first_player"):
        load("qwixx-duel", first_player=seat)


def test_a_single_token_on_the_front_is_knocked_off():
    state = play(at({}, {"R7": 1}), SEVEN)
    assert (tokens(play(state, "R7")), supplies(play(state, "R7"))) == ([{"R7": 1}, {}], [21, 22])
    assert [event.text(["Zoë", "Kai"]) for event in events(state, "R7")] == [
        "Zoë knocks Kai's token off red 7.",
        "Zoë puts a token on red 7.",
    ]


@pytest.mark.parametrize(
    ("mine", "theirs", "code", "facts"),
    [
        ({}, {"R7": 2}, "stack-protected", {"count": 2}),
        ({}, {"R7": 1, "R9": 1}, "behind-front", {"front": "R9", "owner": 1}),
        ({"R9": 1}, {"R7": 1}, "behind-front", {"front": "R9", "owner": 1}),
        ({"R7": 1}, {"R9": 1}, "behind-front", {"front": "R9", "owner": 0}),
        ({"R9": 1}, {}, "already-passed", {"last": "R9"}),
    ],
)
def test_where_a_token_may_not_go(mine, theirs, code, facts):
    assert refused(play(at(mine, theirs), SEVEN), "R7") == (code, {"cell": "R7", "row": 0} | facts)


def test_an_empty_cell_left_of_the_opponent_is_open():
    assert tokens(play(at({}, {"R9": 1}), SEVEN, "R7")) == [{"R7": 1}, {"R9": 1}]


def test_a_knock_off_opens_cells_again():
    four = "W2 W2 R1 Y1 G1 B1"
    assert refused(play(at({"R3": 1, "R8": 1}), four), "R4")[0] == "already-passed"
    state = play(at({"R3": 1, "R8": 1}, active=1), "W4 W4 R1 Y1 G1 B1", "R8", "pass", four, "R4")
    assert tokens(state) == [{"R3": 1, "R4": 1}, {"R8": 1}]


def test_both_actions_may_not_use_one_cell():
    state = play(at(), "W2 W4 R2 Y2 G1 B1")
    assert refused(play(state, "R6"), "R6") == ("same-cell", {"cell": "R6", "row": 0})
    assert tokens(play(state, "R6", "Y6"))[0] == {"R6": 1, "Y6": 1}


def test_stacks_have_no_limit_but_a_row_scores_twelve_tokens():
    states = [play(at({"R7": count}), SEVEN, "R7") for count in (10, 11, 15)]
    assert [GAME.view(state)["scores"][0] for state in states] == [66, 78, 78]
    assert tokens(states[-1])[0] == {"R7": 16}


def test_the_last_cell_needs_five_own_tokens():
    state = play(at({"R3": 4}, {"R4": 3}), TWELVE)
    facts = {"cell": "R12", "row": 0, "needed": 5, "have": 4}
    assert refused(state, "R12") == ("too-few-to-lock", facts)


def test_a_lock_takes_a_second_token_and_the_die_at_once():
    before = play(at({"R3": 5}), TWELVE)
    state = play(before, "R12")
    assert kinds(before, "R12") == ["placed", "locked", "closed"]
    assert (GAME.view(state)["scores"], supplies(state)) == ([28, 0], [15, 22])
    assert "red" not in [die["name"] for die in GAME.view(state)["dice"]]
    assert refused(state, "R7") == ("row-closed", {"cell": "R7", "row": 0})
    assert refused(play(state, "pass"), TWELVE)[0] == "bad-roll"


def test_a_penalty_takes_a_token():
    state = play(at(), SEVEN, "pass", "pass")
    assert (GAME.view(state)["scores"], supplies(state)) == ([-5, 0], [21, 22])


@pytest.mark.parametrize(
    ("seat", "scores", "winners"), [(0, (-15, -5), (1,)), (1, (-10, -10), (0, 1))]
)
def test_the_fourth_penalty_of_both_ends_the_game_and_ties_are_shared(seat, scores, winners):
    outcome = GAME.outcome(play(at(penalties=[0, 1, 0], active=seat), SEVEN, "pass", "pass"))
    assert (outcome.reason, outcome.scores, outcome.winners) == ("penalties", scores, winners)


@pytest.mark.parametrize(
    ("mine", "changes", "moves", "reason"),
    [
        ({"R3": 5, **YELLOW_LOCKED}, {"locks": [None, 0, None, None]}, "66111 R12", "rows-locked"),
        ({"R3": 14, **YELLOW_LOCKED}, {"locks": [None, 0, None, None]}, "66111 R12", "rows-locked"),
        ({"R3": 21}, {"penalties": [1, 1, 1]}, "661111 pass pass", "penalties"),
        ({"R3": 21}, {}, "661111 pass pass", "tokens-out"),
        ({"R3": 21}, {}, "341111 Y7", "tokens-out"),
        ({"R3": 21}, {}, "341111 pass Y4", "tokens-out"),
        ({"R3": 20}, {}, "661111 R12", "tokens-out"),
    ],
)
def test_the_first_ending_that_holds_ends_the_game_at_once(mine, changes, moves, reason):
    state = play(at(mine, **changes), *moves.split())
    assert GAME.outcome(state).reason == reason
    assert refused(state, PASS)[0] == "game-over"


def test_two_closed_rows_come_before_four_penalties():
    mine, locks = {"R3": 5, "R12": 1, **YELLOW_LOCKED}, [0, 0, None, None]
    state = at(mine, locks=locks, penalties=[1] * 4, phase="over")
    assert GAME.outcome(state).reason == "rows-locked"


def test_a_last_token_closes_the_row_with_none_for_the_lock():
    before = play(at({"R3": 5, "Y3": 16}), TWELVE)
    state = play(before, "R12")
    row = GAME.view(state)["sheets"][0]["rows"][0]
    assert kinds(before, "R12") == ["placed", "closed", "game-over"]
    assert (row["status"], row["lock_token"], row["seat_points"]) == ("closed", None, [21, 0])
    assert GAME.load_state(GAME.dump_state(state)) == state


def test_a_cell_is_lost_when_neither_player_can_reach_it():
    cells = GAME.view(at({"R3": 1}, {"R5": 1}))["sheets"][0]["rows"][0]["cells"]
    assert [cell["status"] for cell in cells[:4]] == ["lost", "crossed", "open", "crossed"]


def test_refusals_of_the_wrong_kind_of_action():
    state = play(at(), SEVEN)
    assert refused(at(), PASS) == ("wrong-phase", {"phase": "roll"})
    assert refused(state, SEVEN) == ("wrong-phase", {"phase": "white"})
    facts = {"cell": "R9", "row": 0, "phase": "color", "sums": [6, 7]}
    assert refused(play(state, "pass"), "R9") == ("not-rolled", facts)
    for junk in (None, 7, [], Cross("R", 13), Choice("keep"), Roll(None), Roll((1, 2), "3")):
        assert refused(state, junk)[0] == refused(at(), junk)[0] == "not-an-action"
    for actor in (1, CHANCE, False, "0", None):
        with pytest.raises(IllegalActionError) as caught:
            GAME.events(state, actor, PASS)
        assert caught.value.code == "not-your-turn"


@pytest.mark.parametrize("foreign", [None, {}, load("qwixx").initial_state()])
def test_foreign_states(foreign):
    alone = ("to_act", "actions", "outcome", "dump_state", "view", "render_text", "render_svg")
    calls = dict.fromkeys(alone, ()) | {"apply": [PASS], "parse_action": ["pass"], "observe": [0]}
    for name, arguments in (calls | {"events": [0, PASS]}).items():
        with pytest.raises(InvalidStateError, match="not a state of this game"):
            getattr(GAME, name)(foreign, *arguments)


DICE = {"white": [3, 4], "red": 1, "yellow": 1, "green": 1, "blue": 1}
RED_LOCK = [0, None, None, None]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ([], "JSON object"),
        (stored(more=1), "unknown key"),
        (stored(active=2), "active"),
        (stored(phase="blue"), "phase"),
        (stored(tokens=[{}]), "2 items"),
        (stored({"R13": 1}), "R13"),
        (stored({"R7": 0}), "from 1 to 22"),
        (stored({"R7": 1}, {"R7": 1}), "Both seats"),
        (stored({"R7": 22}, penalties=[0], phase="over"), "23 tokens"),
        (stored(penalties=[0] * 5), "only 4"),
        (stored(penalties=[True]), "penalty's seat"),
        (stored(penalties=[0] * 4), "ended the game"),
        (stored(phase="over"), "nothing on the board"),
        (stored(locks=RED_LOCK), "no token on R12"),
        (stored({}, {"R2": 5, "R12": 1}, locks=RED_LOCK), "no token on R12"),
        (stored({"R2": 5, "R12": 2}, locks=RED_LOCK), "cannot hold a stack"),
        (stored({"R2": 5, "R12": 1}), "must be on the red lock"),
        (stored({"R2": 4, "R12": 1}, locks=RED_LOCK), "seat 0 has 4"),
        (stored({"R2": 5, "R12": 1}, locks=RED_LOCK, phase="white", dice=DICE), "red"),
        (stored(dice=DICE), "dice must be null"),
        (stored(phase="white"), "dice"),
        (stored(white_cell=[]), "a cell of the board"),
        (stored({"R7": 1}, phase="white", dice=DICE, white_cell="R7"), "must be null"),
        (stored({"R6": 1}, phase="color", dice=DICE, white_cell="R6"), "white sum is 7"),
        (stored({}, {"R7": 1}, phase="color", dice=DICE, white_cell="R7"), "rightmost"),
    ],
)
def test_a_stored_state_is_checked(data, words):
    with pytest.raises(InvalidStateError, match=words):
        GAME.load_state(data)


def steered_move(model, rng, hurry):
    """Choose a roll or an action that keeps near the fronts, and with `hurry` goes for locks."""
    if model.step == "roll":
        colors = [color for color in NUMBERS if color not in model.closed]
        color = rng.choice(colors)
        front = max((i for i, pile in enumerate(model.piles[color]) if pile), default=0)
        index = min(10, max(0, front + rng.choice([-1, 0, 0, 1])))
        if model.count(color, model.me) >= 5 and rng.random() < hurry:
            index = 10
        half = NUMBERS[color][index] // 2
        colored = " ".join(f"{each}{rng.randint(1, 6)}" for each in colors)
        return f"W{half} W{NUMBERS[color][index] - half} {colored}"
    *cells, passing = model.legal()
    if not cells or rng.random() < 0.15:
        return passing
    if rng.random() < hurry:
        return max(cells, key=lambda cell: model.count(cell[0], model.me))
    return rng.choice(cells)


@functools.cache
def steered_games():
    """Play the game beside the model. Return each game's steps as (events, state after)."""
    games = []
    for seed in range(60):
        rng, model, steps = random.Random(seed), Model(seed % 2), []
        state = load("qwixx-duel", first_player=seed % 2).initial_state()
        while model.reason is None:
            assert GAME.to_act(state) == (CHANCE if model.step == "roll" else model.me)
            if model.step != "roll":
                assert list(map(str, GAME.actions(state))) == model.legal()
            text = steered_move(model, rng, hurry=seed % 3 / 2)
            told = events(state, text)
            state = play(state, text)
            model.play(text)
            steps.append((told, state))
            assert [state.board.score(seat) for seat in (0, 1)] == model.scores()
            assert [state.board.supply(seat) for seat in (0, 1)] == model.supply
        outcome = GAME.outcome(state)
        assert (outcome.reason, list(outcome.scores)) == (model.reason, model.scores())
        games.append(steps)
    return games


def test_the_model_agrees_in_games_that_reach_every_rule():
    told = [event for steps in steered_games() for step, _ in steps for event in step]
    seen = collections.Counter(event.data.get("reason", event.kind) for event in told)
    seen["stacked"] = sum(event.data.get("count", 0) > 2 for event in told)
    for what in ("rows-locked", "penalties", "tokens-out", "locked", "knocked-off", "stacked"):
        assert seen[what] >= 3, seen


def test_events_rebuild_the_board_and_tokens_are_conserved():
    for steps in steered_games()[:24]:
        held, locks, penalties, supply = [{}, {}], [None] * 4, [], [22, 22]
        for told, state in steps:
            for event in told:
                seat, cell = event.seat, event.data.get("cell")
                if event.kind == "knocked-off":
                    supply[seat] += held[seat].pop(cell)
                elif event.kind == "placed":
                    held[seat][cell] = event.data["count"]
                elif event.kind == "locked":
                    locks[event.data["row"]] = seat
                elif event.kind == "penalty":
                    penalties.append(seat)
                if event.kind in ("placed", "locked", "penalty"):
                    supply[seat] -= 1
            data = GAME.dump_state(state)
            assert (data["tokens"], data["locks"], data["penalties"]) == (held, locks, penalties)
            assert GAME.load_state(data) == state
            for seat in (0, 1):
                placed = sum(held[seat].values()) + locks.count(seat) + penalties.count(seat)
                assert supply[seat] == 22 - placed == state.board.supply(seat) >= 0


def validator(name):
    schema = json.loads((SCHEMAS / f"{name}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_views_and_events_fit_their_schemas():
    views, told = validator("qwixx-duel-view"), validator("qwixx-duel-event")
    shared_views = validator("qwixx-drawing")
    for steps in steered_games()[:6]:
        for event in (event for step, _ in steps for event in step):
            told.validate(event.as_dict())
        for _, state in steps[-3:]:
            view = GAME.view(state, viewer=state.active)
            views.validate(view)
            shared_views.validate(view)
    assert not told.is_valid({"kind": "placed", "seat": 0, "data": {"cell": "R7"}})
    assert not views.is_valid(load("qwixx").view(load("qwixx").initial_state()))


def test_the_encoding():
    assert (GAME.action_count, GAME.observation_shape) == (45, (234,))
    assert GAME.score_range == (-20, 133)
    assert [str(GAME.decode_action(number)) for number in (0, 22, 44)] == ["R2", "G12", "pass"]
    mine, theirs = at({"R7": 2}, penalties=[1]), at({}, {"R7": 2}, penalties=[0], active=1)
    assert GAME.observe(mine, 0) == GAME.observe(theirs, 1) != GAME.observe(mine, 1)


def test_the_laws_hold():
    check_game(GAME, max_examples=2, max_moves=effort(quick=10, thorough=300))


@pytest.mark.slow
def test_the_bot_beats_random_play():
    result = run_match(GAME, [GAME.traits.bot, RandomBot()], games=100, seed=1)
    assert result.standings[0].wins >= 95


def test_the_bot_refuses_to_play_out_of_turn():
    with pytest.raises(IllegalActionError, match="not the turn of seat 1"):
        GAME.traits.bot.choose(GAME, play(at(), SEVEN), 1, random.Random(0))
