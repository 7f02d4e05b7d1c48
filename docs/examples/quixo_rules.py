from tabletop_rules import IllegalActionError
from tabletop_rules.quixo import PASS, Counter, EndGame, Memory, Move, Quixo, Rule


class NoTakingBack(Rule):
    """No move may restore the board from before the opponent's last."""

    def memories(self, setup):
        yield Memory("earlier", shared=True)

    def forbids(self, play):
        if play.board == play.memories["earlier"]:
            return IllegalActionError("takes-back", "That would undo your opponent's move.")
        return None

    def updates(self, play):
        return {"earlier": play.before}


class FreshCubeStays(Rule):
    """The cube that was just pushed in may not be taken or slid in the next turn."""

    def memories(self, setup):
        yield Memory("fresh", shared=True)

    def forbids(self, play):
        if play.memories["fresh"] in (play.action.take, *play.slid):
            return IllegalActionError("fresh-cube", "That would move the highlighted cube.")
        return None

    def updates(self, play):
        return {"fresh": play.action.put if isinstance(play.action, Move) else None}

    def marks(self, turn):
        return turn.memories["fresh"]


class NoCornerFirst(Rule):
    """The first move may not take a corner."""

    def counters(self, setup):
        yield Counter("begun", 1, shared=True, shown=False)

    def forbids(self, play):
        cells, size = play.setup.cells, play.setup.size
        corners = cells[0], cells[size - 1], cells[-size], cells[-1]
        if play.action.take in corners and not play.shared["begun"]:
            return IllegalActionError("corner-first", "The first move may not take a corner.")
        return None

    def updates(self, play):
        return {} if play.action is PASS else {"begun": 1}


class FreePass(Rule):
    """Each player may pass once."""

    def counters(self, setup):
        yield Counter("passes", 1, start=1, title="free passes")

    def offers(self, turn):
        if turn.counters["passes"]:
            yield PASS

    def updates(self, play):
        return {"passes": 0} if play.offered_by is self else {}


class SquareWins(Rule):
    """A 2x2 square of the mover's symbol wins."""

    def after_turn(self, play):
        cubes, size = play.board.bitboards, play.setup.size
        ours = cubes[play.team[0]] | cubes[play.team[-1]]
        pairs = ours & ours >> size  # A bit for each cube that has another above it.
        squares = pairs & pairs >> 1
        for corner in range(squares.bit_length()):
            if squares >> corner & 1 and (corner + 1) % size:
                square = [play.setup.cells[corner + step] for step in (0, 1, size, size + 1)]
                yield EndGame("square", winners=play.team, cells=square)


def house_quixo(**options):
    """Quixo with four house rules."""
    rules = [NoTakingBack(), NoCornerFirst(), FreePass(), SquareWins()]
    return Quixo(rules=rules, **options)
