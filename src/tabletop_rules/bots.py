"""Computer players, and tools that use them: matches, playtests and game reviews."""

from tabletop_rules.advice.hints import hint
from tabletop_rules.advice.strongest import strongest
from tabletop_rules.players.basic import Bot, RandomBot
from tabletop_rules.players.quixo import QuixoBot
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot
from tabletop_rules.players.ranking import Advice
from tabletop_rules.players.search import MctsBot
from tabletop_rules.players.seated import play_bots
from tabletop_rules.studies.matches.play import PlayedGame
from tabletop_rules.studies.matches.report import MatchResult, Standing
from tabletop_rules.studies.matches.run import run_match
from tabletop_rules.studies.playtests.report import Playtest, Usage
from tabletop_rules.studies.playtests.run import playtest
from tabletop_rules.studies.reviews.report import Review, ReviewedChoice
from tabletop_rules.studies.reviews.run import review
from tabletop_rules.studies.statistics import Figure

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
    "hint",
    "play_bots",
    "playtest",
    "review",
    "run_match",
    "strongest",
]
