"""A web server for any game. Run `python server.py`, and open the address that it prints."""

import argparse
import json
import secrets
import sqlite3
import sys
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from tabletop_rules import (
    IllegalActionError,
    NotationError,
    Record,
    Table,
    TabletopError,
    UnsupportedError,
    available,
    bots,
    describe,
)

SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, seed TEXT, record TEXT);
CREATE TABLE IF NOT EXISTS links (secret TEXT PRIMARY KEY, game INTEGER, seat INTEGER);
"""
FILES = {
    "/": ("start.html", "text/html"),
    "/table": ("table.html", "text/html"),
    "/options.js": ("options.js", "text/javascript"),
}
LONGEST_REQUEST = 10_000
LONGEST_WAIT = 120  # Seconds. A write may have to wait while another compiles a bot.


class RequestError(Exception):
    """A request that the server refuses before it reaches a table."""


@contextmanager
def transaction(path, writes):
    """Open the database. All changes in the block are kept, or after an exception none."""
    with closing(sqlite3.connect(path, timeout=LONGEST_WAIT)) as db, db:
        # A writer locks other writers out between its read and its write. Readers never wait.
        db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        yield db


def bots_at(table):
    """Return the bot for each seat that has one."""
    return {seat: bots.strongest(table.game) for seat in table.meta.get("bots", [])}


def create(db, game, options, names, bot_seats):
    """Start a game. Return a secret link for each person, and one for spectators."""
    table = Table(game, options, meta={"names": names, "bots": bot_seats})
    players = table.game.players
    if not isinstance(names, list) or [type(name) for name in names] != [str] * players:
        raise RequestError(f"With these options the game needs {players} names.")
    if len({name.strip().casefold() for name in names} - {""}) != players:
        raise RequestError("Give each player a name of their own.")
    if not isinstance(bot_seats, list) or [*filter(bot_seats.count, range(players))] != bot_seats:
        raise RequestError("List the bots' seats in order, each once.")
    if len(bot_seats) == players:
        raise RequestError("Leave a seat for a person.")
    bots.play_bots(table, bots_at(table))
    row = (str(table.seed), table.record.to_json())
    game_id = db.execute("INSERT INTO games (seed, record) VALUES (?, ?)", row).lastrowid
    links = []
    for seat, name in [*enumerate(names), (None, "Spectators")]:
        if seat in bot_seats:
            continue
        secret = secrets.token_urlsafe()
        db.execute("INSERT INTO links VALUES (?, ?, ?)", (secret, game_id, seat))
        links.append({"name": name, "url": f"/table#{secret}"})
    return links


def resume(db, secret):
    """Return a link's game id, table and seat. A spectator's seat is None."""
    query = "SELECT id, seed, record, seat FROM links JOIN games ON game = id WHERE secret = ?"
    row = db.execute(query, (secret,)).fetchone()
    if row is None:
        raise RequestError("This link leads to no game.")
    game_id, seed, record, seat = row
    return game_id, Table.resume(Record.from_json(record), seed=int(seed)), seat


def look(db, secret, cursor):
    """Return all that a link's page shows, with the events since its cursor."""
    _, table, seat = resume(db, secret)
    names = table.meta["names"]
    with table.lock:  # So that the picture is of the same moment, even if threads share the table.
        return {
            "seat": seat,
            "names": names,
            "view": table.poll(seat, since=cursor),
            "picture": table.render_svg(seat),
            "can_undo": seat is not None
            and table.can_undo(seat, across=table.meta.get("bots", [])),
            "can_resign": seat is not None and table.can_resign(seat),
            "undos": [f"{names[each]} took a play back." for each in table.meta.get("undos", [])],
        }


def act(db, secret, request):
    """Play, undo or resign for a link's seat, and store the game."""
    game_id, table, seat = resume(db, secret)
    if seat is None:  # To `undo`, no seat would mean anyone's play.
        raise RequestError("Spectators can only watch.")
    match request:
        case {"do": "play", "action": str(action), "ticket": str(ticket)}:
            table.play(seat, action, ticket=ticket)
        case {"do": "undo"}:
            with table.lock:
                table.undo(seat, across=bots_at(table))
                # An undo leaves no event, so the others would not know of it.
                table.meta |= {"undos": [*table.meta.get("undos", []), seat]}
        case {"do": "resign"}:
            table.resign(seat)
        case _:
            raise RequestError("Ask to undo, to resign, or to play an action with a ticket.")
    bots.play_bots(table, bots_at(table))
    db.execute("UPDATE games SET record = ? WHERE id = ?", (table.record.to_json(), game_id))
    return {}


class Handler(BaseHTTPRequestHandler):
    """HTTP for the functions above. A link's secret comes in the Authorization header."""

    def do_GET(self):
        """Send a page, or the answer to a question."""
        url = urlsplit(self.path)
        if url.path in FILES:
            name, kind = FILES[url.path]
            self._send(200, kind, Path(__file__).with_name(name).read_bytes())
        else:
            self._answer(url.path, lambda: dict(parse_qsl(url.query)))

    def do_POST(self):
        """Make a change, and say how it went."""
        self._answer(self.path, self._read_json)

    def log_request(self, *_):
        """Keep quiet, since every page asks twice a second."""

    def _answer(self, path, read_request):
        try:
            request = read_request()
            with transaction(self.server.database, writes=path in ("/create", "/act")) as db:
                status, answer = 200, self._route(db, path, request)
        except (IllegalActionError, NotationError, UnsupportedError) as error:
            status = 409 if isinstance(error, IllegalActionError) else 400
            answer = {"message": error.message, "code": error.code, "details": error.details}
        except (TabletopError, RequestError) as error:
            status, answer = 400, {"message": str(error)}
        except sqlite3.OperationalError as error:
            self.log_error("%s", error)
            status, answer = 503, {"message": "The server is busy, and nothing changed. Try again."}
        self._send(status, "application/json", json.dumps(answer).encode())

    def _route(self, db, path, request):
        secret = self.headers.get("Authorization", "").removeprefix("Bearer ")
        match self.command, path, request:
            case "GET", "/games", _:
                return available()
            case "GET", "/schema", {"game": game}:
                return describe(game).schema
            case "POST", "/seats", {"game": str(game), "options": options}:
                return Table(game, options).game.players
            case "POST", "/create", {"game": str(game), "options": options, "names": names}:
                return create(db, game, options, names, request.get("bots", []))
            case "GET", "/look", _:
                return look(db, secret, request.get("cursor"))
            case "POST", "/act", _:
                return act(db, secret, request)
        raise RequestError("The server knows no such request.")

    def _read_json(self):
        try:
            length = int(self.headers.get("Content-Length", ""))
            if 0 <= length <= LONGEST_REQUEST:
                return json.loads(self.rfile.read(length))
        except (ValueError, RecursionError):
            pass
        raise RequestError(f"Send JSON of at most {LONGEST_REQUEST} bytes.")

    def _send(self, status, kind, body):
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)


def main():
    """Serve on this machine only, until interrupted."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", default="games.db")
    arguments = parser.parse_args()
    with closing(sqlite3.connect(arguments.database)) as db:
        db.executescript(SCHEMA)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", arguments.port), Handler)
    except (OSError, OverflowError) as error:
        sys.exit(f"Port {arguments.port} cannot be used ({error}). Choose another with --port.")
    with server:
        server.database = arguments.database
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
