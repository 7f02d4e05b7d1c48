"""How strong QwixxExpert is, how quickly it decides, and whether its chances come true.

It also draws docs/pictures/calibration.svg.
"""

import random
import time

import numpy as np

from tabletop_rules import CHANCE, fast, load
from tabletop_rules.bots import QwixxBot, QwixxExpert
from tabletop_rules.drawing.svg import INK, MUTED, Picture
from tabletop_rules.fast.simulation import run
from tests.fast.replays import decoded
from tests.helpers import ROOT

EXPERT = QwixxExpert()
SEED = 2026
BINS = 10
COLORS = {2: "#2563c9", 4: "#c2410c"}  # By the number of players.


def report_strength(label, game, expert, games=20_000):
    """Seat the expert in each place in turn, from the same seed, among QwixxBots."""
    by_seat = []
    for seat in range(game.players):
        bots = [expert if each == seat else QwixxBot() for each in range(game.players)]
        winners = fast.playouts(game, games // game.players, bots=bots, seed=SEED).winners
        by_seat.append(winners[:, seat] / winners.sum(axis=1))
    by_run_of_dice = np.mean(by_seat, axis=0)
    margin = 1.96 * by_run_of_dice.std() / len(by_run_of_dice) ** 0.5
    print(f"{label}: {by_run_of_dice.mean():.1%} ± {margin:.1%} of {games:,} games", flush=True)


def report_time(players):
    game, rng, times = load("qwixx", players=players), random.Random(SEED), []
    EXPERT.win_chance(game, game.initial_state(), 0)  # Reads the weights.
    while len(times) < 2000:
        state = game.initial_state()
        while (actor := game.to_act(state)) is not None:
            if actor is CHANCE:
                action = rng.choice(game.actions(state))
            else:
                start = time.process_time()
                action = EXPERT.choose(game, state, actor, rng)
                times.append(1000 * (time.process_time() - start))
            state = game.apply(state, action)
    print(f"{players} players: {np.mean(times):.1f} ms a decision, {max(times):.1f} at most")


def calibration(players, games=20_000):
    """Return the mean forecast and result in each band, from one position of each game."""
    game, rng = load("qwixx", players=players), random.Random(SEED)
    log = np.zeros((games, 600), np.int64)
    result = run(game, games, SEED, None, 1, log, [EXPERT] * players)
    forecasts, shares = [], []
    # The move's number is drawn without a look at the game's length, which would tell the future.
    longest = int(np.percentile(result.lengths, 90))
    for number, winners in enumerate(result.winners):
        moves, seat = rng.randrange(longest), rng.randrange(players)
        if moves < result.lengths[number]:
            state = game.initial_state()
            for code in log[number, :moves]:
                state = game.apply(state, decoded(game, state, code))
            forecasts.append(EXPERT.win_chance(game, state, seat))
            shares.append(winners[seat] / winners.sum())
    forecasts, shares = np.array(forecasts), np.array(shares)
    bands = np.minimum((forecasts * BINS).astype(int), BINS - 1)
    points = [(forecasts[bands == b].mean(), shares[bands == b].mean()) for b in range(BINS)]
    gaps = [abs(forecast - share) for forecast, share in points]
    mean_gap = np.average(gaps, weights=np.bincount(bands))
    print(f"{players} players: {len(bands):,} positions, gap {mean_gap:.1%} to {max(gaps):.1%}")
    return points


def draw(points_by_players):
    picture, left, bottom, side = Picture(), 62, 300, 270

    def at(forecast, share):
        return left + side * float(forecast), bottom - side * float(share)

    for share in (0, 0.25, 0.5, 0.75, 1):
        x, y = at(share, share)
        picture.stroke(f"M{left} {y}h{side}M{x} {bottom}v{-side}", "#dcdcd6", 1)
        picture.text(left - 8, y, f"{share:.0%}", 13, fill=MUTED, text_anchor="end")
        picture.text(x, bottom + 14, f"{share:.0%}", 13, fill=MUTED, text_anchor="middle")
    picture.stroke(f"M{left} {bottom}l{side} {-side}", INK, 1, stroke_dasharray="4 4")
    for line, (players, points) in enumerate(points_by_players.items()):
        key = 0.08, 0.92 - 0.09 * line
        for x, y in (at(*point) for point in [*points, key]):
            if line:
                picture.box(x - 3.5, y - 3.5, 7, 7, rx=0, fill=COLORS[players])
            else:
                picture.shape("circle", cx=x, cy=y, r=5.5, fill=COLORS[players])
        picture.text(at(*key)[0] + 12, at(*key)[1], f"{players} players")
    picture.text(left + side / 2, bottom + 38, "win_chance said", text_anchor="middle")
    picture.text(10, 14, "Games won")
    title = "The expert's chance of winning against the share of games won"
    (ROOT / "docs/pictures/calibration.svg").write_text(picture.document(360, 355, title))


def report_layouts():
    for name in ("qwixx-mixx-colors", "qwixx-mixx-numbers", "qwixx-longo"):
        for players in (2, 4, 8):
            report_strength(f"{name} for {players}", load(name, players=players), EXPERT)
        start = time.process_time()
        fast.playouts(name, 3000, bots=[EXPERT] * 2, seed=SEED)
        print(f"{name}: {3000 / (time.process_time() - start):,.0f} games a second")


if __name__ == "__main__":
    report_layouts()
    report_strength("2 players, immediate", load("qwixx", ending="immediate"), EXPERT)
    for players in range(2, 9):
        report_strength(f"{players} players", load("qwixx", players=players), EXPERT)
    for players in (2, 5, 8):
        report_time(players)
    draw({players: calibration(players) for players in COLORS})
