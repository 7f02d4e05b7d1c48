"""Opponents, and matches between them."""

from tabletop_rules.advice.playtests.figures import Figure
from tabletop_rules.advice.playtests.playtest import playtest
from tabletop_rules.advice.playtests.report import Playtest, Usage
from tabletop_rules.advice.reviews.reviewing import Review, ReviewedChoice, review
from tabletop_rules.advice.strongest import strongest
from tabletop_rules.players.basic import Bot, RandomBot
from tabletop_rules.players.matches.match import run_match
from tabletop_rules.players.matches.results import MatchResult, PlayedGame, Standing
from tabletop_rules.players.quixo import QuixoBot
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot
from tabletop_rules.players.ranking import Advice
from tabletop_rules.players.search import MctsBot
from tabletop_rules.players.seated import play_bots

__all__ = [
    "Advice",
    "Bot",
    "Figure",
    "MatchResult",
    "MctsBot",
    "PlayedGame",
    "Playtest",
    "QuixoBot",
    "QwixxBot",
    "QwixxExpert",
    "RandomBot",
    "Review",
    "ReviewedChoice",
    "Standing",
    "Usage",
    "play_bots",
    "playtest",
    "review",
    "run_match",
    "strongest",
]
