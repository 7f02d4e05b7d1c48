"""Builds the short explanations of Qwixx moves that appear in `Advice.reason`."""

from collections.abc import Iterator

from tabletop_rules._support.wording import counted, listing
from tabletop_rules.players.qwixx.heuristic.appraiser import Appraiser
from tabletop_rules.players.qwixx.heuristic.planner import Plan, awaits_reroll
from tabletop_rules.players.ranking import joined
from tabletop_rules.qwixx import COLORS, PASS, Cross, Note, Phase, QwixxState, Roll, Sheet

_PENALTY = Note("leads to a penalty", "penalty")
_ENDINGS = {
    1: Note("ends the game with a win", "ends-game", {"result": "win"}),
    0: Note("ends the game", "ends-game", {"result": None}),
    -1: Note("ends the game with a loss", "ends-game", {"result": "loss"}),
}


def reason_for(appraiser: Appraiser, state: QwixxState, plan: Plan) -> Note:
    """Explain a plan's first action in one or more phrases."""
    return joined(_reasons(appraiser, state, plan))


def _reasons(appraiser: Appraiser, state: QwixxState, plan: Plan) -> Iterator[Note]:
    seat, (action, *follow_ups) = appraiser.seat, plan.actions
    next_state = appraiser.game.apply_for(state, seat, action)
    before, after = state.sheets[seat], next_state.sheets[seat]
    is_penalized = plan.end.sheets[seat].penalties > before.penalties
    if isinstance(action, Cross):
        yield from _reasons_to_cross(action, before, after)
        yield from _changed_counters(state, next_state, seat)
    elif action is PASS and before.question is None and not _new_crosses(before, after):
        yield _PENALTY if is_penalized else Note("loses no cell", "free-pass")
    else:
        effects = [*_effects(appraiser, state, next_state), *[_PENALTY] * is_penalized]
        yield from effects or [Note("crosses nothing", "no-cross")]
    if later := [str(each) for each in follow_ups if each != PASS]:
        yield Note(f"then {listing(later, 'and')}", "then", {"actions": later})
    if appraiser.game.outcome(plan.end) is not None:
        yield _ENDINGS[appraiser.final_result(plan.end)]


def _reasons_to_cross(cross: Cross, before: Sheet, after: Sheet) -> Iterator[Note]:
    row, layout = before.row_of(cross), before.layout
    name, is_extra = before.row_names[row], row >= len(layout.rows)
    if not is_extra and after.is_locked(row) and not before.is_locked(row):
        yield Note(f"locks the {name} row", "locks-row", {"row": row})
        return
    if cross in before.open_cells(row):
        skipped = before.skipped_by(cross)
        numbers = [each.number for each in skipped if each.color in COLORS]
        likely = [number for number in numbers if abs(number - layout.sides - 1) <= 1]
        gap = f"skips {counted(len(skipped), 'cell')}" if skipped else "skips nothing"
        text = f"{gap}, with the likely {listing(likely, 'and')}" if likely else gap
        yield Note(text, "skips", {"count": len(skipped), "likely": likely})
    elif before.is_crossed(cross):
        yield Note("crosses it a second time", "second-cross")
    else:
        yield Note("fills a skipped cell", "fills-gap")
    if not is_extra and after.can_lock(row) and not before.can_lock(row):
        yield Note(f"makes {name} ready to lock", "ready-to-lock", {"row": row})
    elif (count := before.crosses(row)) >= 3:
        yield Note(f"builds on {count} crosses", "builds-row", {"count": count})
    if extra := len(_new_crosses(before, after)) - 1:
        yield Note(
            f"forces {counted(extra, 'more cross', 'more crosses')}", "forces", {"count": extra}
        )
    yield from _struck(before, after)
    yield from _changed_lines(before, after)


def _struck(before: Sheet, after: Sheet) -> Iterator[Note]:
    earlier = before.dump().get("struck", ())
    if cells := [cell for cell in after.dump().get("struck", ()) if cell not in earlier]:
        yield Note(f"strikes out {listing(cells, 'and')}", "strikes-out", {"cells": cells})


def _effects(appraiser: Appraiser, state: QwixxState, next_state: QwixxState) -> Iterator[Note]:
    """Describe an action that a rule defines, by comparing the states before and after it."""
    before, after = state.sheets[appraiser.seat], next_state.sheets[appraiser.seat]
    if awaits_reroll(appraiser, next_state):
        rolls = appraiser.game.actions(next_state)
        rolled = _changed_dice(rolls[0], rolls[-1])
        yield Note(
            f"rolls {counted(len(rolled), 'die', 'dice')} again", "rerolls", {"dice": [*rolled]}
        )
    elif turned := _changed_dice(state.dice, next_state.dice):
        faces = listing([f"{die} a {face}" for die, face in turned.items()], "and")
        yield Note(f"makes {faces}", "turns-dice", {"faces": turned})
    elif state.phase is Phase.ROLL and next_state.dice:
        white_sum = next_state.dice.white_sum
        yield Note(f"keeps the white sum {white_sum}", "keeps-dice", {"white_sum": white_sum})
    if crosses := _new_crosses(before, after):
        yield Note(f"crosses {listing(crosses, 'and')}", "crosses", {"cells": crosses})
    yield from _struck(before, after)
    yield from _changed_lines(before, after)
    yield from _changed_counters(state, next_state, appraiser.seat)


def _changed_dice(before: object, after: object) -> dict[str, int]:
    if not isinstance(before, Roll) or not isinstance(after, Roll):
        return {}
    return {die: face for die, face in after.faces.items() if face != before.faces[die]}


def _new_crosses(before: Sheet, after: Sheet) -> list[str]:
    return [
        str(cell)
        for cell in after.crossed_cells()
        for _ in range(after.times_crossed(cell) - before.times_crossed(cell))
    ]


def _changed_lines(before: Sheet, after: Sheet) -> Iterator[Note]:
    earlier = dict(before.score_lines)
    for name, points in after.score_lines[len(after.layout.rows) + 1 :]:
        if name not in after.counters and (gain := points - earlier.get(name, 0)):
            yield Note(f"{gain:+} for {name}", "scores", {"line": name, "points": gain})


def _changed_counters(state: QwixxState, next_state: QwixxState, seat: int) -> Iterator[Note]:
    before = {**state.sheets[seat].counters, **state.shared}
    after = {**next_state.sheets[seat].counters, **next_state.shared}
    unshown = [each.name for each in state.sheets[seat].declared_counters if not each.shown]
    if changed := [name for name in after if after[name] != before[name] and name not in unshown]:
        yield Note(f"changes {listing(changed, 'and')}", "changes-counters", {"counters": changed})
