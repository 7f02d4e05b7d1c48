"""Builds the short explanations of Qwixx moves that appear in `Advice.reason`."""

from collections.abc import Iterator

from tabletop_rules._support.wording import counted, listing
from tabletop_rules.players.qwixx.heuristic.appraiser import Appraiser
from tabletop_rules.players.qwixx.heuristic.planner import Plan, awaits_reroll
from tabletop_rules.qwixx import COLORS, PASS, Cross, Phase, QwixxState, Roll, Sheet


def reasons(appraiser: Appraiser, state: QwixxState, plan: Plan) -> Iterator[str]:
    """Yield the phrases that explain a plan's first action. There is at least one."""
    seat, (action, *follow_ups) = appraiser.seat, plan.actions
    next_state = appraiser.game.apply_for(state, seat, action)
    before, after = state.sheets[seat], next_state.sheets[seat]
    is_penalized = plan.end.sheets[seat].penalties > before.penalties
    if isinstance(action, Cross):
        yield from _reasons_to_cross(action, before, after)
        yield from _changed_counters(state, next_state, seat)
    elif action is PASS and before.question is None and not _new_crosses(before, after):
        yield "leads to a penalty" if is_penalized else "loses no cell"
    else:
        effects = [*_effects(appraiser, state, next_state), *["leads to a penalty"] * is_penalized]
        yield from effects or ["crosses nothing"]
    if later := [str(each) for each in follow_ups if each != PASS]:
        yield f"then {listing(later, 'and')}"
    if appraiser.game.outcome(plan.end) is not None:
        result = appraiser.final_result(plan.end)
        yield "ends the game" + {1: " with a win", 0: "", -1: " with a loss"}[result]


def _reasons_to_cross(cross: Cross, before: Sheet, after: Sheet) -> Iterator[str]:
    row, layout = before.row_of(cross), before.layout
    name, is_extra = before.row_names[row], row >= len(layout.rows)
    if not is_extra and after.is_locked(row) and not before.is_locked(row):
        yield f"locks the {name} row"
        return
    if cross in before.open_cells(row):
        skipped = before.skipped_by(cross)
        numbers = [each.number for each in skipped if each.color in COLORS]
        likely = [number for number in numbers if abs(number - layout.sides - 1) <= 1]
        gap = f"skips {counted(len(skipped), 'cell')}" if skipped else "skips nothing"
        yield f"{gap}, with the likely {listing(likely, 'and')}" if likely else gap
    else:
        yield "crosses it a second time" if before.is_crossed(cross) else "fills a skipped cell"
    if not is_extra and after.can_lock(row) and not before.can_lock(row):
        yield f"makes {name} ready to lock"
    elif before.crosses(row) >= 3:
        yield f"builds on {before.crosses(row)} crosses"
    if extra := len(_new_crosses(before, after)) - 1:
        yield f"forces {counted(extra, 'more cross', 'more crosses')}"
    yield from _struck(before, after)
    yield from _changed_lines(before, after)


def _struck(before: Sheet, after: Sheet) -> Iterator[str]:
    earlier = before.dump().get("struck", ())
    if cells := [cell for cell in after.dump().get("struck", ()) if cell not in earlier]:
        yield f"strikes out {listing(cells, 'and')}"


def _effects(appraiser: Appraiser, state: QwixxState, next_state: QwixxState) -> Iterator[str]:
    """Describe an action that a rule defines, by comparing the states before and after it."""
    before, after = state.sheets[appraiser.seat], next_state.sheets[appraiser.seat]
    if awaits_reroll(appraiser, next_state):
        rolls = appraiser.game.actions(next_state)
        rolled = _changed_dice(rolls[0], rolls[-1])
        yield f"rolls {counted(len(rolled), 'die', 'dice')} again"
    elif turned := _changed_dice(state.dice, next_state.dice):
        yield f"makes {listing([f'{die} a {face}' for die, face in turned.items()], 'and')}"
    elif state.phase is Phase.ROLL and next_state.dice:
        yield f"keeps the white sum {next_state.dice.white_sum}"
    if crosses := _new_crosses(before, after):
        yield f"crosses {listing(crosses, 'and')}"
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


def _changed_lines(before: Sheet, after: Sheet) -> Iterator[str]:
    earlier = dict(before.score_lines)
    for name, points in after.score_lines[len(after.layout.rows) + 1 :]:
        if name not in after.counters and (gain := points - earlier.get(name, 0)):
            yield f"{gain:+} for {name}"


def _changed_counters(state: QwixxState, next_state: QwixxState, seat: int) -> Iterator[str]:
    before = {**state.sheets[seat].counters, **state.shared}
    after = {**next_state.sheets[seat].counters, **next_state.shared}
    unshown = [each.name for each in state.sheets[seat].declared_counters if not each.shown]
    if changed := [name for name in after if after[name] != before[name] and name not in unshown]:
        yield f"changes {listing(changed, 'and')}"
