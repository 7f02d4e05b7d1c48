"""Reading Qwixx actions as people type them."""

import functools
import re
from collections.abc import Sequence

from tabletop_rules._support.text import normalized_text, printable
from tabletop_rules._support.wording import brief, suggestion
from tabletop_rules.core.generic import examples, first_few
from tabletop_rules.core.passing import PASS
from tabletop_rules.errors import NotationError
from tabletop_rules.qwixx.model.actions import COLORS, QwixxAction, Roll
from tabletop_rules.qwixx.model.dice import Rolls
from tabletop_rules.qwixx.model.printed import PrintedSheet
from tabletop_rules.rule_parts.values import Choice

_DIE_NAMES = {word: name for name in ("white", *COLORS.values()) for word in (name, name[0])}
_DIE = re.compile(r"([a-z]+) ?([0-9]+) ?")
_DICE = re.compile(rf"(?:{_DIE.pattern})+")
_NUMBERS = re.compile(r"[0-9 ]+")


def parse(printed: PrintedSheet, rolls: Rolls, choices: Sequence[Choice], text: str) -> QwixxAction:
    """Read a cross, a roll, a pass or one of the rules' choices."""
    words = " ".join(normalized_text(text).replace(",", " ").split())
    if words == "pass":
        return PASS
    if choice := _choice(choices, words):
        return choice
    try:
        return _cell_or_roll(printed, rolls, words, text)
    except NotationError:
        if alike := _choices_like(choices, words):
            advice = f"try {examples(alike)}.{_spelling_hint(words, alike)}"
            raise NotationError(
                f"{brief(text)} is not a choice; {advice}",
                code="unknown-choice",
                details={"text": text, "examples": first_few(alike)},
            ) from None
        raise


def not_an_answer(text: str, prompt: str, answers: Sequence[QwixxAction]) -> NotationError:
    """Return the error for text that cannot be parsed while a question is open."""
    hint = _spelling_hint(normalized_text(text), answers)
    return NotationError(
        f"{brief(text)} is not on offer. {printable(prompt)} Try {examples(answers)}.{hint}",
        code="unknown-choice",
        details={"text": text, "examples": first_few(answers)},
    )


def _cell_or_roll(printed: PrintedSheet, rolls: Rolls, words: str, text: str) -> QwixxAction:
    if _NUMBERS.fullmatch(words):
        return _bare_roll(rolls.colors, _faces(words, rolls.sides))
    dice = _DIE.findall(words) if _DICE.fullmatch(words) else []
    if len(dice) > 1 or (dice and _DIE_NAMES.get(dice[0][0]) == "white"):
        return _named_roll(dice)
    if dice or re.fullmatch(r"[0-9]+ ?[a-z]+", words):
        return printed.cell(words).cross
    raise NotationError(
        f"{brief(text)} is not a Qwixx action; write a cell such as {printed.cells[0].cross}, "
        f"a roll such as {rolls[0]}, or pass.",
        details={"text": text, "examples": first_few([printed.cells[0].cross, rolls[0], PASS])},
    )


def _choices_like(choices: Sequence[Choice], words: str) -> list[Choice]:
    """Return the choices whose text or first word resembles the input. Die names are ignored."""
    typed = {words, *re.findall("[a-z]+", words)} - set(_DIE_NAMES)
    is_near = functools.cache(lambda text: bool(suggestion(text, typed)))  # First words repeat.
    return [each for each in choices if is_near(each.text.split()[0]) or is_near(each.text)]


def _spelling_hint(words: str, actions: Sequence[QwixxAction]) -> str:
    """Return a "Did you mean" hint. Input with a digit gets none: its number would be a guess."""
    texts = [each.text for each in actions if isinstance(each, Choice)]
    return "" if re.search("[0-9]", words) else suggestion(words, texts)


def _choice(choices: Sequence[Choice], words: str) -> Choice | None:
    """Find the choice that has these words. Their order matters only if several choices match."""
    same_words = [each for each in choices if sorted(each.text.split()) == sorted(words.split())]
    if len(same_words) == 1:
        return same_words[0]
    return next((choice for choice in same_words if choice.text == words), None)


def _faces(numbers: str, sides: int) -> list[str]:
    """Split "3 4 2" or "342" into faces. "12" is not split: it is probably a cell's number."""
    digits = numbers.replace(" ", "")
    is_run = numbers == digits and len(digits) > 2
    return list(digits) if is_run and sides <= 9 else numbers.split()


def _bare_roll(colors: str, faces: list[str]) -> Roll:
    names = ["white", "white", *(COLORS[color] for color in colors)]
    if len(faces) != len(names):
        raise NotationError(
            f"A cell needs its color, as in R7, and a roll needs {len(names)} numbers "
            f"({', '.join(names)}), not {len(faces)}.",
            code="dice-count",
            details={"needed": len(names), "have": len(faces)},
        )
    return _named_roll(list(zip(names, faces, strict=True)))


def _named_roll(dice: list[tuple[str, str]]) -> Roll:
    white: list[int] = []
    colored: dict[str, int] = {}
    for word, face in dice:
        name = _DIE_NAMES.get(word)
        if name is None:
            raise NotationError(
                f"No die is called {brief(word)}; they are W, R, Y, G and B.",
                code="unknown-die",
                details={"text": word},
            )
        if name in colored:
            raise NotationError(
                f"The {name} die is given twice; a roll has it once.",
                code="repeated-die",
                details={"die": name},
            )
        if name != "white":
            colored[name] = int(face)
        elif len(white) < 2:
            white.append(int(face))
        else:
            raise NotationError(
                "A third white die is given; a roll has two.",
                code="repeated-die",
                details={"die": name},
            )
    return Roll(tuple(white), **colored)
