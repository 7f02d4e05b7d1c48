"""The playground's host, which runs in Pyodide. The reader has seat 0, and bots have the others."""

import json
import linecache
import random
import sys
import traceback
import types
from typing import Any

from tabletop_rules import IllegalActionError, Table, TabletopError, bots, register
from tabletop_rules.advice.hints import hint

READER = 0
READERS_FILE = "<your code>"
SAW_A_SECRET = "That had shown you hidden cards. At a real table you could not take it back."


class Host:
    """One game at a time. Each public method is a request that the page can make."""

    def start(
        self, game: str, options: str, seed: str | None, factory: str, code: str
    ) -> dict[str, Any]:
        """Begin a game. If a `factory` is named, that function of the code makes the game."""
        if factory:
            register(game, _function_in(code, factory), replace=True)
        try:
            chosen = json.loads(options or "{}")
        except ValueError as error:
            return {"error": f'The options are not JSON, such as {{"players": 3}}: {error}'}
        table = Table(game, chosen, seed=int(seed) if seed and seed.isdecimal() else seed)
        self._names = ["Player", *(f"Bot {seat}" for seat in range(1, table.game.players))]
        table.meta = {"names": self._names}
        self._table, self._bot = table, bots.strongest(table.game)
        self._bots = dict.fromkeys(range(1, table.game.players), self._bot)
        bots.play_bots(table, self._bots)
        return self._look()

    def play(self, action: str, ticket: str) -> dict[str, Any]:
        """Play the reader's action, and then the bots'."""
        self._table.play(READER, action, ticket=ticket)
        bots.play_bots(self._table, self._bots)
        return self._look()

    def undo(self) -> dict[str, Any]:
        """Take back the reader's last play, and the bots' plays after it."""
        table, advice = self._table, {}
        plays = table.plays(READER)
        try:
            table.undo(READER, across=self._bots)
        except IllegalActionError as error:
            if error.details.get("why") == "secret":
                advice = {"advice": [SAW_A_SECRET]}
                while table.plays(READER) == plays:
                    table.undo()
        bots.play_bots(table, self._bots)
        return self._look() | advice

    def hint(self) -> dict[str, Any]:
        """Ask the bot what it would do in the reader's place."""
        table = self._table
        return {"advice": hint(self._bot, table.game, table.state, READER, random.Random(0))}

    def record(self) -> dict[str, Any]:
        """Give the game so far as a file."""
        record = self._table.record
        return {"file": {"name": f"{record.game}.json", "text": record.to_json()}}

    def _look(self) -> dict[str, Any]:
        table = self._table
        return {
            "view": table.view(READER),
            "picture": table.render_svg(READER),
            "events": [event.text(self._names) for event in table.events(READER)],
            "can_undo": table.plays(READER) > 0,
        }


def _function_in(code: str, name: str) -> Any:
    """Run the reader's code as a module, and return a function that it defines."""
    module = sys.modules["your_code"] = types.ModuleType("your_code")
    linecache.cache[READERS_FILE] = len(code), None, code.splitlines(keepends=True), READERS_FILE
    exec(compile(code, READERS_FILE, "exec"), vars(module))
    if name not in vars(module):
        raise NameError(f"The code must define {name}, which makes the game.")
    return vars(module)[name]


def _explained(error: BaseException) -> str:
    """Give an error's message, after the lines of the reader's code that led to it."""
    if isinstance(error, IllegalActionError):
        return str(error)
    cause = error
    while isinstance(cause, TabletopError) and cause.__cause__:
        cause = cause.__cause__
    own = [f for f in traceback.extract_tb(cause.__traceback__) if f.filename == READERS_FILE]
    return "".join([*traceback.format_list(own[-5:]), *traceback.format_exception_only(error)])


_host = Host()


def answer(request: str) -> str:
    """Answer a request from the page. Both are JSON."""
    arguments = json.loads(request)
    try:
        return json.dumps(getattr(_host, arguments.pop("do"))(**arguments))
    except BaseException as error:  # The reader's code may raise anything, even SystemExit.
        return json.dumps({"error": _explained(error)})
