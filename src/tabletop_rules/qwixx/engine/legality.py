"""Which cells a seat may cross, and why the rest are refused."""

from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.passing import Pass
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.core.turns import as_actor, game_over, out_of_turn
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.model.actions import COLORS, Cross, Roll, spoken
from tabletop_rules.qwixx.model.dice import Phase
from tabletop_rules.qwixx.model.printed import Cell, Form
from tabletop_rules.qwixx.model.sheet import Sheet
from tabletop_rules.qwixx.model.state import QwixxState
from tabletop_rules.qwixx.rules.rule import Rule, Turn


def legal_cells(form: Form, state: QwixxState, seat: int) -> int:
    """Return the set of cells that a seat that is waited for may cross."""
    sheet = state.sheets[seat]
    if form.offering or form.forbidding:
        turn = state._turn_of(seat)
        return sum(
            bit
            for bit, rule in offers(form, state, turn).items()
            if not sheet._objection(form.by_bit[bit], turn, rule)
        )
    cells = state._reach & sheet._open
    if cells & form.lock_bits:
        for cell in form.cells_in(cells & form.lock_bits):
            if not sheet._may_lock(cell.row):
                cells ^= cell.bit
    return cells


def sheet_after(form: Form, state: QwixxState, seat: int, cell: Cell) -> Sheet | None:
    """Return a seat's sheet with a cell crossed, or None if that is not legal."""
    sheet = state.sheets[seat]
    if not form.rules:
        return sheet._marked(cell) if cell.bit & legal_cells(form, state, seat) else None
    turn = state._turn_of(seat)
    rolled = cell.bit & state._reach & sheet._open
    offered = {cell.bit: None} if rolled else offers(form, state, turn)
    if cell.bit not in offered or sheet._objection(cell, turn, offered[cell.bit]):
        return None
    return sheet._with_consequences(cell, turn, offered[cell.bit])


def offers(form: Form, state: QwixxState, turn: Turn) -> dict[int, Rule | None]:
    """Map the bit of each open cell on offer to its rule, or to None for the base game."""
    still_open = turn.sheet._open
    found: dict[int, Rule | None] = {c.bit: None for c in form.cells_in(state._reach & still_open)}
    for rule in form.offering:
        for cell in form.cells_from(rule, rule.offers(turn)):
            if cell.bit & still_open:
                found.setdefault(cell.bit, rule)
    return found


def refusal(form: Form, state: QwixxState, seat: object, action: object) -> IllegalActionError:
    """Return the first rule that an illegal action breaks."""
    if why := _why_not_an_action(form, action):
        return IllegalActionError("not-an-action", why)
    if state._outcome is not None:
        return game_over()
    actor = as_actor(seat)
    if actor is None or actor not in state._waiting:
        return out_of_turn(seat, state._waiting)
    if actor is CHANCE:
        if isinstance(action, Roll):
            return IllegalActionError("bad-roll", form.rolls[state._closed].why_not(action))
        return IllegalActionError("wrong-phase", "The dice must be rolled first.")
    if not isinstance(action, Cross):
        message = f"The dice are already rolled; in the {state.phase} phase, cross a cell or pass."
        return IllegalActionError("wrong-phase", message)
    cell, turn = form.cell(action), state._turn_of(actor)
    offered = offers(form, state, turn)
    error = turn.sheet._out_of_reach(cell)
    if error is None and cell.bit in offered:
        error = turn.sheet._objection(cell, turn, offered[cell.bit])
    return turn.sheet._explained(error or _not_rolled(state, cell), cell, turn)


def _why_not_an_action(form: Form, action: object) -> str | None:
    if isinstance(action, Cross):
        return None if str(action) in form.by_text else form.lacks(action)
    if isinstance(action, Roll):
        if type(action.white) is tuple and all(
            type(face) is int for face in (*action.white, *action.colored.values())
        ):
            return None
        return f"A Roll holds a tuple of white faces, and each face is an int: {brief(action)}."
    if isinstance(action, Pass):
        return None
    return (
        f"{brief(action)} is not a Qwixx action; give a Roll, a Cross or PASS, or read text with "
        "parse_action."
    )


def _not_rolled(state: QwixxState, cell: Cell) -> IllegalActionError:
    assert state.dice is not None
    color = cell.cross.color
    if cell.row >= len(state.sheets[0].layout.rows):
        why = "these dice do not reach it"
    elif state.phase is Phase.WHITE:
        why = f"the white dice make {state.dice.white_sum}"
    elif sums := state.dice.sums(color):
        why = f"a white die and the {COLORS[color]} die make {listing(sums)}"
    else:
        why = f"the {COLORS[color]} die is out of play"
    return IllegalActionError("not-rolled", f"{spoken(cell.cross)} was not rolled: {why}.")
