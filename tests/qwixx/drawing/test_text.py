import pytest

from tabletop_rules import load
from tabletop_rules.qwixx import PASS, Counter, Cross, Qwixx, Roll, Rule
from tests.helpers import GREEN_5, play, qwixx_at, refusal

GAME = Qwixx()
STATE = play(
    GAME, qwixx_at(GAME, "R4 R8", f"{GREEN_5} G2", closed=[2], penalties=[2]), "3 4 2 5 6", "Y7"
)


def test_text_shows_crosses_lost_cells_locks_penalties_dice_and_scores():
    assert GAME.render_text(STATE, names=["Zoë", "Kai"]).splitlines() == [
        "Zoë (active): -6 points              penalties [X][X][ ][ ] -10",
        "  red     --  --   X  --  --  --   X   9  10  11  12          3",
        "  yellow  --  --  --  --  --   X   8   9  10  11  12          1",
        "  green   --  --  --  --  --  --  --  --  --  --  -- closed   0",
        "  blue    12  11  10   9   8   7   6   5   4   3   2          0",
        "Kai: 28 points                       penalties [ ][ ][ ][ ]   0",
        "  red      2   3   4   5   6   7   8   9  10  11  12          0",
        "  yellow   2   3   4   5   6   7   8   9  10  11  12          0",
        "  green    X   X   X   X   X  --  --  --  --  --   X LOCKED  28",
        "  blue    12  11  10   9   8   7   6   5   4   3   2          0",
        "Dice: W3 W4 R2 Y5 B6",
        "White phase, sum 7: waiting for Kai. Zoë has crossed.",
    ]


def test_the_viewers_sheet_comes_last():
    headings = GAME.view_as_text(GAME.view(STATE, viewer=0)).splitlines()[0:10:5]
    assert [line.partition(":")[0] for line in headings] == ["Seat 1", "Seat 0 (active)"]


def test_the_status_line():
    def status(state):
        return GAME.render_text(state).splitlines()[-1]

    assert status(play(GAME, STATE, "pass")) == "Color phase: waiting for Seat 0. A pass is free."
    assert status(play(GAME, STATE, "pass", "pass")) == "Seat 1 to roll."
    over = play(GAME, qwixx_at(GAME, penalties=[3]), "1 1 1 1 1 1", "pass", "pass", "pass")
    assert status(over) == "The last penalty is taken. Seat 1 wins, 0 to -20."


def test_pictures_say_whether_a_pass_costs_a_penalty():
    for answers, sentence in [(["pass"], "Seat 0 has passed."), (["pass"] * 2, "costs a penalty.")]:
        at_risk = play(GAME, qwixx_at(GAME, "R7"), "3 4 1 1 1 1", *answers)
        safe = play(GAME, qwixx_at(GAME), "3 4 1 1 1 1", "R7", *answers[1:])
        assert at_risk.sheets == safe.sheets
        for draw in (GAME.render_text, GAME.render_svg):
            assert (sentence in draw(at_risk), sentence in draw(safe)) == (True, False)


def test_the_column_of_points_adds_up():
    class Stars(Rule):
        def counters(self, setup):
            yield Counter("stars", 3, start=2, points=5)
            yield Counter("moons", 2, start=1, points=-3, labels=["a", "b"])

    game = Qwixx(players=1, rules=[Stars()])
    state = qwixx_at(game, "R2 R3", penalties=[1])
    lines = game.render_text(state).splitlines()
    assert ": 5 points " in lines[0]
    assert [int(line.split()[-1]) for line in lines[:7]] == [-5, 3, 0, 0, 0, 10, -3]
    assert all(f">{points}</text>" in game.render_svg(state) for points in (-5, -3))


def test_a_mixed_row_writes_each_cells_color():
    game = load("qwixx-mixx-colors")
    assert "  red     Y2  Y3  Y4  B5  B6  B7  G8  G9 G10 R11 R12" in game.render_text(
        game.initial_state()
    )


def test_action_ids_run_along_the_sheet_and_end_with_pass():
    actions = [GAME.decode_action(i) for i in (0, 10, 11, 22, 43, 44)]
    assert " ".join(map(str, actions)) == "R2 R12 Y2 G12 B2 pass"
    assert (GAME.action_count, GAME.encode_action(PASS), GAME.score_range) == (45, 44, (-20, 312))
    assert (
        refusal(GAME.decode_action, 45)
        == "not-an-action: 45 is not an action id; they run from 0 to 44."
    )
    assert refusal(GAME.encode_action, Cross("R", 1)).startswith("not-an-action: The sheet has no")
    assert (
        refusal(GAME.encode_action, None)
        == "not-an-action: Only a Cross or PASS has an id, not None."
    )
    assert "not Roll(white=(1, 1)" in refusal(GAME.encode_action, Roll((1, 1)))


def test_the_observation_layout():
    values = GAME.observe(STATE, 1)
    own = {22: 1, 23: 1, 24: 1, 25: 1, 26: 1, 32: 1, 46: 1}
    rival = {47 + 2: 1, 47 + 6: 1, 47 + 16: 1, 47 + 44: 0.5, 47 + 45: 1}
    dice = {98 + 6 * die + face - 1: 1 for die, face in enumerate([3, 4, 2, 5, 0, 6]) if face}
    shared = {94 + 1: 1, 134 + 2: 1, 138: 1}
    assert {i: value for i, value in enumerate(values) if value} == own | rival | dice | shared
    assert GAME.observation_shape == (len(values),) == (139,)


def text_with(counter=None, note=None):
    class Added(Rule):
        def counters(self, setup):
            return [counter] if counter else []

        def notes(self, turn):
            return [note] if note else []

    game = Qwixx(players=1, rules=[Added()])
    return game.render_text(game.initial_state())


@pytest.mark.parametrize("shared", [False, True])
def test_a_long_track_wraps_and_tells_its_colors(shared):
    colors = list("RYG" * 10)
    track = Counter("path", 30, start=1, labels=range(1, 31), colors=colors, shared=shared)
    text = text_with(track)
    boxes = [f"{color}{number}" for number, color in enumerate(colors, 1)]
    assert " ".join(["path: --", *boxes[1:]]) in " ".join(text.split())
    assert max(map(len, text.splitlines())) <= 80


def test_a_box_tells_its_color_once_and_is_never_invisible():
    labels, colors = ["R", "", "G7", "go on", "", "x"], ["R", "Y", "G", "B", None, None]
    text = text_with(Counter("path", 6, labels=labels, colors=colors))
    assert "\n  path: R Y G7 B:go on [ ] x\n" in text


def test_a_long_note_wraps():
    text = text_with(note="word " * 30)
    assert (text.count("word"), max(map(len, text.splitlines())) <= 80) == (30, True)
