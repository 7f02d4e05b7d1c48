"""Opponents, and matches between them."""

from tabletop_rules.bots.advice import Advice
from tabletop_rules.bots.basic import Bot, RandomBot
from tabletop_rules.bots.match import run_match
from tabletop_rules.bots.mcts import MctsBot
from tabletop_rules.bots.quixo_bot import QuixoBot
from tabletop_rules.bots.qwixx_bot import QwixxBot
from tabletop_rules.bots.qwixx_expert import QwixxExpert
from tabletop_rules.bots.results import MatchResult, PlayedGame, Standing
from tabletop_rules.bots.reviewing import Review, ReviewedChoice, review

__all__ = [
    "Advice",
    "Bot",
    "MatchResult",
    "MctsBot",
    "PlayedGame",
    "QuixoBot",
    "QwixxBot",
    "QwixxExpert",
    "RandomBot",
    "Review",
    "ReviewedChoice",
    "Standing",
    "review",
    "run_match",
]
