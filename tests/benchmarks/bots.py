"""How well the bots play, and the CPU time that a decision takes."""

import time

from tabletop_rules import load
from tabletop_rules.bots import MctsBot, QuixoBot, QwixxBot, RandomBot, run_match
from tabletop_rules.qwixx import Choice


class Timed:
    def __init__(self, bot):
        self.bot, self.name, self.seconds, self.decisions = bot, repr(bot), 0.0, 0

    def choose(self, game, state, seat, rng):
        start = time.process_time()
        action = self.bot.choose(game, state, seat, rng)
        self.seconds += time.process_time() - start
        self.decisions += 1
        return action


class Keeper:
    """QwixxBot, except that it never changes the dice."""

    def __repr__(self):
        return "Keeper()"

    def choose(self, game, state, seat, rng):
        if Choice("keep") in game.actions_for(state, seat):
            return Choice("keep")
        return QwixxBot().choose(game, state, seat, rng)


def report(game, bots, games):
    timed = [Timed(bot) for bot in bots]
    result = run_match(game, timed, games=games, seed=1)
    print(f"{game}: {games} games, {result.cut_off} cut off")
    for bot, standing in zip(timed, result.standings, strict=True):
        line = f"  {bot.name}: {standing.wins} wins"
        if standing.mean_score is not None:
            low, high = standing.score_interval
            line += f", mean {standing.mean_score:.1f} ({low:.1f} to {high:.1f})"
        print(f"{line}, {1000 * bot.seconds / bot.decisions:.2f} ms a decision", flush=True)


def report_variants():
    for name in ("bonus-a", "bonus-b", "double-a", "double-b", "connected-steps", "characters"):
        report(load(f"qwixx-{name}"), [QwixxBot(), RandomBot()], 50)


def report_characters():
    for name in ("double-dutch", "tina-turner"):
        for bot in (QwixxBot(), Keeper()):
            report(load("qwixx-characters", players=1, characters=[name]), [bot], 20)


if __name__ == "__main__":
    report(load("qwixx", players=1), [QwixxBot()], 10_000)
    report(load("qwixx"), [QwixxBot(), MctsBot()], 20)
    report_variants()
    report_characters()
    for name in ("quixo", "quixo-teams"):
        report(load(name), [QuixoBot(), RandomBot()], 300)
        report(load(name), [QuixoBot(seconds=0.05), MctsBot(seconds=0.05)], 100)
