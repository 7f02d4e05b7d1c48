"""People play through the server and the pages of the hosting how-to."""

import random
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.authoring.games import TUTORIAL_GAMES
from tests.browser.axe import axe_faults
from tests.browser.hosting import NAMES
from tests.helpers import ROOT, registered

pytestmark = pytest.mark.browser


def play_on(server, players, choose, plays=200):
    """Click until the game ends, or for so many plays. Each page offers just the legal actions."""
    for _ in range(plays):
        table = server.table()
        if table.outcome:
            break
        seat = table.waiting_for[-1]
        players[seat].catches_up(table, seat)
        legal = [str(action) for action in table.actions(seat)]
        assert players[seat].offered() == set(legal)
        action = choose(seat, legal)
        assert players[seat].plays(action) == {}
        assert server.table().record.moves[len(table.record.moves)] == (seat, action)


def restart(server, visitor):
    server.stop()
    visitor.sees("#status", "The server does not answer.")
    server.start()


def all_see_the_end(server, visitors):
    table = server.table()
    for visitor, seat in zip(visitors, [0, 1, None], strict=False):
        visitor.sees("#status", "The game is over.")
        visitor.catches_up(table, seat)
        assert visitor.offered() == set()
        assert visitor.page.locator("b").count() == 0


def test_a_whole_game_of_qwixx_with_a_restart(server, visit):
    zoe, kai, spectator = visitors = [visit(link) for link in server.create("qwixx")]
    rng = random.Random(1)
    zoe.sees("#who", "<b>Zoë</b>")
    assert "<b>Zoë</b>" in kai.page.text_content("#picture")
    assert spectator.offered() == set()
    assert spectator.page.locator("#controls button:visible").count() == 0
    zoe.sees("#status", server.table().view(0)["prompt"])

    play_on(server, visitors, lambda _, legal: rng.choice(legal), plays=7)
    restart(server, zoe)
    play_on(server, visitors, lambda _, legal: rng.choice(legal))
    all_see_the_end(server, visitors)
    assert "<b>Zoë</b> crosses" in spectator.page.text_content("#events")


def test_a_whole_game_of_quixo_with_a_restart(server, visit):
    visitors = [visit(link) for link in server.create("quixo")[:2]]

    def fill_my_column(seat, _):
        return ["a1-a5", "e1-e5"][seat]

    play_on(server, visitors, fill_my_column, plays=3)
    restart(server, visitors[1])
    play_on(server, visitors, fill_my_column)
    all_see_the_end(server, visitors)
    assert server.table().outcome.winners == (0,)


def test_a_resignation_outlasts_a_restart(server, visit):
    zoe, kai = visitors = [visit(link) for link in server.create("quixo")[:2]]
    zoe.plays("c1-c5")
    kai.presses("#resign")
    restart(server, zoe)
    all_see_the_end(server, visitors)
    outcome = server.table().outcome
    assert (outcome.winners, outcome.reason) == ((0,), "resigned")


def test_a_click_on_a_position_that_was_undone_is_refused(server, visit):
    zoe, kai = (visit(link) for link in server.create("quixo")[:2])
    zoe.plays("a1-e1")
    kai.catches_up(server.table(), 1)
    kai.page.route("**/look?*", lambda route: route.abort())
    kai.sees("#status", "The server does not answer.")
    zoe.presses("#undo")
    zoe.catches_up(server.table(), 0)
    zoe.plays("a5-e5")

    refusal = kai.plays("c1-c5")
    assert refusal["code"] == "stale"
    kai.sees("#refusal", refusal["message"])
    assert server.table().record.moves == ((0, "a5-e5"),)

    kai.page.unroute("**/look?*")
    kai.catches_up(server.table(), 1)  # Its cursor was stale too.
    assert kai.plays("c1-c5") == {}
    kai.sees("#refusal", "")


def test_the_second_half_of_a_double_click_costs_no_penalty(server, visit):
    zoe, kai = (visit(link) for link in server.create("qwixx")[:2])
    kai.plays("pass")
    zoe.plays("pass")
    before = server.table()
    zoe.catches_up(before, 0)
    zoe.choice("action", "pass").dispatch_event("click", {"detail": 2})
    zoe.plays(action := str(before.actions(0)[0]))
    assert server.table().record.moves[len(before.record.moves)] == (0, action)


def test_a_move_by_keyboard_alone(server, visit):
    zoe = visit(server.create("quixo")[0])

    def tab_to(selector):
        for _ in range(40):
            if zoe.page.locator(f"{selector}:focus").count():
                return
            zoe.page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {selector}.")

    step = zoe.page.locator("[data-after]:has([data-action='c1-c5'])").get_attribute("data-after")
    tab_to(f"[data-step='{step}']")
    zoe.page.keyboard.press("Enter")
    assert zoe.page.locator("#picture :focus").is_visible()
    tab_to("[data-action='c1-c5']")
    with zoe.sending():
        zoe.page.keyboard.press("Space")
    assert server.table().record.moves == ((0, "c1-c5"),)


def test_a_reroll_by_toggling_dice(server, visit):
    zoe = visit(server.create("qwixx-characters", characters=["double-dutch", None])[0])
    for die in ["red", "blue", "white ?1", "blue"]:
        zoe.page.get_by_role("button", name=re.compile(die, re.I)).and_(
            zoe.page.locator("[data-step]")
        ).click()
    with zoe.sending():
        zoe.page.locator("[data-action^=reroll]:not([display=none] *)").click()
    assert server.table().record.moves[1] == (0, "reroll white1 red")


@pytest.mark.parametrize("game", ["qwixx", "quixo"])
def test_a_phone(server, visit, game):
    zoe = visit(server.create(game)[0], viewport={"width": 360, "height": 740})
    assert zoe.page.evaluate("document.documentElement.scrollWidth") <= 360
    sizes = zoe.page.locator("[role=button]:not([display=none] *)").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect()).flatMap(box => [box.width, box.height])"
    )
    assert min(sizes) >= 24  # The least size of a target in WCAG 2.2.
    assert zoe.plays(str(server.table().actions(0)[0])) == {}


def on_the_start_page(page, server, game):
    page.goto(server.url)
    page.wait_for_selector("form[aria-busy=false]")
    page.select_option("[name=game]", game)
    page.wait_for_selector("form[aria-busy=false]")
    return page


def test_the_start_page_hands_out_links_and_keeps_them(server, new_page, visit):
    page = on_the_start_page(new_page(), server, "qwixx-characters")
    page.get_by_label("Choose: Characters").click()
    page.select_option("[name=players]", "4")
    for number, name in enumerate([*NAMES, "kai"], 1):
        page.get_by_label(f"Name of Player {number}").fill(name)
    page.get_by_label("Player 4 is a bot").check()
    page.click("#start")
    page.get_by_text("a name of their own").wait_for()
    page.get_by_label("Name of Player 3").fill("Noor")
    page.keyboard.press("Tab")
    page.get_by_label("Characters, Noor").select_option("miss-take")
    page.click("#start")
    page.get_by_role("link", name="Spectators").wait_for()
    characters = ["double-dutch", "tina-turner", "miss-take", "chris-cross"]
    assert server.table().record.options == {"players": 4, "characters": characters}
    page.reload()
    page.get_by_role("link", name="Spectators").wait_for()
    links = page.get_by_role("link")
    assert links.all_text_contents() == [*NAMES, "Noor", "Spectators"]
    visit(server.url + links.nth(2).get_attribute("href")).sees("#who", "Noor")
    assert str(server.table().seed) not in page.content()


def test_a_card_cannot_be_looked_at_and_put_back(server, visit):
    zoe = visit(link := server.create("qwixx-cards")[0])
    assert zoe.plays(str(server.table().actions(0)[0])) == {}
    taken = server.table()
    zoe.catches_up(taken, 0)
    assert zoe.page.is_hidden("#undo")
    assert "seen something hidden" in server.ask("/act", {"do": "undo"}, link)[1]["message"]
    assert server.table().record == taken.record


def test_only_buttons_that_would_work_are_offered(server, visit):
    zoe = visit(server.create("qwixx", [*NAMES, "Noor"], players=3)[0])
    buttons = zoe.page.locator("#controls button:visible")
    assert buttons.all_text_contents() == []
    zoe.plays("pass")
    zoe.catches_up(server.table(), 0)
    assert buttons.all_text_contents() == ["Undo"]


def test_a_look_does_not_wait_for_a_write(server):
    zoe, *_ = server.create("qwixx")
    with closing(sqlite3.connect(server.database)) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert server.ask("/look", link=zoe)[0] == 200


def test_a_resignation_among_three_is_refused_in_a_players_words(server):
    zoe, *_ = server.create("qwixx", [*NAMES, "Noor"], players=3)
    status, answer = server.ask("/act", {"do": "resign"}, zoe)
    assert (status, "two sides" in answer["message"], "(" in answer["message"]) == (
        400,
        True,
        False,
    )


def test_bad_requests_are_refused_and_change_nothing(server):
    zoe, kai, spectator = server.create("qwixx")
    ticket = server.ask("/look", link=kai)[1]["view"]["ticket"]
    play = {"do": "play", "action": "pass", "ticket": ticket}
    assert server.ask("/act", play, kai) == (200, {})
    before = server.table().record
    ticket = server.ask("/look", link=zoe)[1]["view"]["ticket"]
    for body, link, status, words in [
        ({"do": "undo"}, spectator, 400, "only watch"),
        ({"do": "undo"}, "#guess", 400, "no game"),
        ({"do": "undo"}, zoe, 409, "undo"),
        (play, kai, 409, "again"),
        (play | {"ticket": None}, zoe, 400, "ticket"),
        (play | {"ticket": ticket, "action": "jump"}, zoe, 400, "jump"),
        (b"{", zoe, 400, "JSON"),
    ]:
        answer = server.ask("/act", body, link)
        assert (answer[0], words in answer[1]["message"]) == (status, True), answer
    assert server.table().record == before


@pytest.fixture
def tutorial_games(tmp_path, monkeypatch):
    """Install the tutorial's games where only the server finds them."""
    source = shutil.copytree(ROOT / "docs/examples/games", tmp_path / "source")
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target"]
    subprocess.run([*install, tmp_path / "site", source], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))


@pytest.mark.parametrize("name", TUTORIAL_GAMES)
def test_a_whole_game_from_the_tutorial(tutorial_games, server, visit, name):
    with registered(name, TUTORIAL_GAMES[name]):
        visitors = [visit(link) for link in server.create(name)[:2]]
        play_on(server, visitors, lambda _, legal: legal[0])
        all_see_the_end(server, visitors)


def test_a_bot_answers_and_an_undo_takes_its_move_back(server, visit):
    request = {"game": "quixo-pie", "options": {}, "names": ["Zoë", "Bot"], "bots": [1]}
    _, links = server.ask("/create", request)
    assert [link["name"] for link in links] == ["Zoë", "Spectators"]
    zoe = visit(server.url + links[0]["url"])
    zoe.plays("a1-e1")
    assert [seat for seat, _ in server.table().record.moves] == [0, 1]
    zoe.presses("#undo")
    assert server.table().record.moves == ()
    for seats in ([0, 1], [2], "1", [[1]]):
        assert server.ask("/create", request | {"bots": seats})[0] == 400


def test_the_loser_cannot_undo_the_result(server, visit):
    zoe, kai = visitors = [visit(link) for link in server.create("quixo")[:2]]
    play_on(server, visitors, lambda seat, _: ["a1-a5", "e1-e5"][seat])
    for loser_or_winner in (kai, zoe):
        _, answer = server.ask("/act", {"do": "undo"}, loser_or_winner.page.url)
        assert answer["message"] == "The game is over, so its result stands."
    all_see_the_end(server, visitors)
    assert zoe.page.is_hidden("#undo")


def test_an_undo_shows_no_coming_roll(server, visit):
    request = {"game": "qwixx", "options": {}, "names": ["Zoë", "Bot"], "bots": [1]}
    zoe = visit(server.url + server.ask("/create", request)[1][0]["url"])
    for _ in range(2):
        zoe.catches_up(server.table(), 0)
        zoe.plays("pass")
    before = server.table().record
    zoe.catches_up(server.table(), 0)
    assert zoe.page.is_hidden("#undo")
    _, answer = server.ask("/act", {"do": "undo"}, zoe.page.url)
    assert answer["message"] == "A roll has followed your play, so it stands."
    assert server.table().record == before


def test_every_undo_shows_in_the_other_windows(server, visit):
    zoe, kai, spectator = (visit(link) for link in server.create("quixo"))
    for _ in range(2):
        zoe.plays("a1-e1")
        zoe.presses("#undo")
        zoe.catches_up(server.table(), 0)
    for visitor in (kai, spectator):
        visitor.sees("#notice", "<b>Zoë</b> took a play back.")
    spectator.page.reload()
    spectator.page.wait_for_selector("#picture svg")
    assert spectator.page.text_content("#notice") == ""
    kai.sees("#notice", "")


def test_a_double_click_starts_one_game(server, new_page):
    page = on_the_start_page(new_page(), server, "qwixx")
    page.dblclick("#start", delay=150)
    page.get_by_role("link", name="Spectators").first.wait_for()
    page.wait_for_load_state("networkidle")
    assert server.sql("SELECT count(*) FROM games") == (1,)


def test_the_message_goes_when_the_server_answers_again(server, visit):
    zoe = visit(server.create("qwixx")[0])
    server.stop()
    zoe.choice("action", "pass").click()
    zoe.sees("#refusal", "The server does not answer.")
    server.start()
    zoe.sees("#refusal", "")


def test_a_busy_port_is_told_in_a_sentence(server, tmp_path):
    command = [sys.executable, ROOT / "docs/examples/server.py", f"--port={server.port}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n"), "--port" in done.stderr) == (1, 1, True)


def test_axe_finds_no_fault_in_either_page(server, visit, node_modules):
    zoe = visit(server.create("qwixx")[0])
    assert axe_faults(zoe.page, node_modules, "body") == []
    on_the_start_page(zoe.page, server, "qwixx-characters")
    assert axe_faults(zoe.page, node_modules, "body") == []
