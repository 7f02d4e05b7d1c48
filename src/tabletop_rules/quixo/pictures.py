"""Views of Quixo as text and as SVG. In the SVG a move takes two clicks: a cube, then an arrow."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from tabletop_rules._support.text import isolated, printable
from tabletop_rules.core.events import Event, view_with_names
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.core.views import who_won, why_it_ended
from tabletop_rules.drawing.svg import INK, MUTED, Picture
from tabletop_rules.quixo.tables import BLANK


def status(view: Mapping[str, Any], names: Sequence[str]) -> list[str]:
    """Say in one to three sentences how the game ended, or who is to move."""
    if ended := view["outcome"]:
        outcome = Outcome(**ended | {"scores": None})
        return [why_it_ended(outcome, names), who_won(outcome, names)]
    seat = view["turn"]
    blanks = ", taking a blank" if view["blank_turns"] else ""
    sentences = [f"{names[seat]} ({view['seats'][seat]['symbol']}) to move{blanks}."]
    if view["moves"]:
        sentences.append(f"Moves so far: {view['moves']}.")
    if view["occurrences"] > 1:
        sentences.append(f"This position has occurred {view['occurrences']} times.")
    return sentences


def has_partners(view: Mapping[str, Any]) -> bool:
    """Return whether this is a team game, in which some seat has a partner."""
    return any(seat["partner"] is not None for seat in view["seats"])


def marked_cells(view: Mapping[str, Any]) -> set[str]:
    """Return the cells to highlight: those of a winning line, or those that a rule names."""
    return {cell for cells in (*view["lines"], view.get("marked", ())) for cell in cells}


def rule_texts(about: Mapping[str, Any]) -> list[str]:
    """Return a line of text for each counter and note in `about`, a view or one of its seats."""
    return [
        printable(text) for text in (*map(_track, about.get("tracks", ())), *about.get("notes", ()))
    ]


def _track(track: Mapping[str, Any]) -> str:
    boxes = " ".join("--" if box["spent"] else box["label"] for box in track["boxes"])
    return f"{track['title']}: " + (boxes or f"{track['value']} of {track['maximum']}")


def description(view: Mapping[str, Any], names: Sequence[str]) -> str:
    """Describe the whole position in sentences, for screen readers."""
    sentences = [f"The board is {view['size']} by {view['size']}"]
    for number, (seat, name) in enumerate(zip(view["seats"], names, strict=True)):
        cells = sorted(cube["cell"] for cube in view["cubes"] if cube["seat"] == number)
        sentences += [
            f"{name} ({seat['symbol']}): {', '.join(cells) or 'no cube'}",
            *rule_texts(seat),
        ]
    if marked := marked_cells(view):
        sentences.append(f"Marked: {', '.join(sorted(marked))}")
    return ". ".join([*sentences, *rule_texts(view), "All other cubes are blank."])


def draw_text(view: Mapping[str, Any], names: Sequence[str]) -> str:
    """Draw the board with coordinates. Highlighted cubes are in brackets."""
    view = view_with_names(view, names)
    labels = [seat["symbol"] for seat in view["seats"]]
    if has_partners(view):
        labels = [f"{symbol}{seat}" for seat, symbol in enumerate(labels)]
    in_line = marked_cells(view)
    width, size = len(labels[0]), view["size"]

    def drawn(cube: Mapping[str, Any]) -> str:
        label = (BLANK if cube["seat"] is None else labels[cube["seat"]]).ljust(width)
        return f"[{label}]" if cube["cell"] in in_line else f" {label} "

    rows = [view["cubes"][start : start + size] for start in range(0, size * size, size)]
    lines = [f"{row[0]['cell'][1]} {''.join(map(drawn, row))}" for row in rows]
    lines.append("  " + "".join(f" {cube['cell'][0]:{width}} " for cube in rows[0]))
    lines.append("  ".join(f"{label}: {name}" for label, name in zip(labels, names, strict=True)))
    for seat, name in zip(view["seats"], names, strict=True):
        lines += (f"{name}: {rule_text}" for rule_text in rule_texts(seat))
    lines += rule_texts(view)
    lines.append(" ".join(status(view, names)))
    return isolated("\n".join(line.rstrip() for line in lines))


Data: TypeAlias = Mapping[str, Any]

_CUBE = 60
_MARGIN = 56  # Holds the coordinates, and the arrows that push a cube in.
_PHONE_WIDTH = 380  # Wider pictures get larger text, to stay legible when scaled down.
_INKS = ("#1f4e9c", "#b3401f", "#1d6b3c", "#6a3d9a")
_BUTTON = {"fill": "#ffffff", "stroke": INK, "stroke_width": 2}


def draw_svg(view: Data, names: Sequence[str], events: Sequence[Event] = ()) -> str:
    """Draw the board, the last move, any line, the viewer's buttons and a legend of the seats."""
    return _Drawing(view_with_names(view, names), names).document(events)


class _Drawing:
    def __init__(self, view: Data, names: Sequence[str]) -> None:
        self.view, self.names = view, names
        self.picture = Picture()
        self.cubes = {cube["cell"]: cube for cube in view["cubes"]}
        self.side = view["size"] * _CUBE
        self.width = max(self.side + 2 * _MARGIN, 340)
        self.font = round(16 * max(1, self.width / _PHONE_WIDTH))
        self.left = (self.width - self.side) // 2
        self.top = 3 * self.font + _MARGIN

    def document(self, events: Sequence[Event]) -> str:
        sentences = status(self.view, self.names)
        self.centered(1.3 * self.font, sentences[0])
        if counts := sentences[1:]:
            self.centered(2.5 * self.font, " ".join(counts))
        self.buttons_above_the_board()
        self.board()
        self.lines()
        y = self.top + self.side + _MARGIN
        for event in reversed(events):
            if event.kind == "turned":
                self.frame(event.data["cell"])
            if event.kind in ("moved", "passed", "chose"):
                self.last_move(event, y + self.font // 2)
                y += 2 * self.font
                break
        y = self.legend(self.move_buttons(y))
        title, described = " ".join(["Quixo.", *sentences]), description(self.view, self.names)
        if prompt := self.view.get("prompt"):
            title, described = printable(prompt), f"{title} {described}"
        return self.picture.document(self.width, y + 8, title, described)

    def centered(self, y: float, text: str) -> None:
        room = self.width - 16
        self.picture.text(self.width / 2, y, text, self.font, room=room, text_anchor="middle")

    def center(self, cell: str) -> tuple[int, int]:
        cube = self.cubes[cell]
        x, y = self.left + cube["column"] * _CUBE, self.top + cube["row"] * _CUBE
        return x + _CUBE // 2, y + _CUBE // 2

    def direction(self, start: str, end: str) -> tuple[int, int]:
        """Return the unit vector from `start` toward `end`, a cell in the same row or column."""
        (x1, y1), (x2, y2) = self.center(start), self.center(end)
        return (x2 > x1) - (x2 < x1), (y2 > y1) - (y2 < y1)

    def square(self, x: int, y: int, side: int, **style: object) -> None:
        self.picture.box(x - side // 2, y - side // 2, side, side, **style)

    def arrowhead(self, x: int, y: int, dx: int, dy: int, scale: float = 1) -> None:
        angle = math.degrees(math.atan2(dy, dx))
        place = f"translate({x} {y}) rotate({angle:g}) scale({scale:g})"
        # Hollow and notched, to look different from the triangle that shows a cube's owner.
        self.picture.shape("path", d="M-6-9L7 0L-6 9L-2 0z", transform=place, **_BUTTON)

    def board(self) -> None:
        left, top, side = self.left, self.top, self.side
        self.picture.box(left - 5, top - 5, side + 10, side + 10, rx=10, fill="#3b4252")
        in_line = marked_cells(self.view)
        muted: dict[str, Any] = {"fill": MUTED, "text_anchor": "middle"}
        for cell, cube in self.cubes.items():
            x, y = self.center(cell)
            self.square(x, y, 54, fill="#ffe28a" if cell in in_line else "#f3ead7")
            if cube["seat"] is not None:
                self.face(cube["seat"], x, y)
            if cube["column"] == 0:
                self.picture.text(left - 22, y, cell[1], self.font, **muted)
            if cube["row"] == self.view["size"] - 1:
                self.picture.text(x, top + side + 22, cell[0], self.font, **muted)

    def face(self, seat: int, x: int, y: int, scale: float = 1) -> None:
        """Draw a seat's symbol. In a team game, add a triangle that points at the seat."""
        picture = self.picture
        symbols = [each["symbol"] for each in self.view["seats"]]
        symbol = symbols[seat]
        ink = _INKS[symbols.index(symbol) % len(_INKS)]
        reach = (11 if has_partners(self.view) else 15) * scale
        if symbol == "X":
            picture.cross(x, y, round(reach * 0.9, 2), ink, 5 * scale)
        elif symbol == "O":
            picture.shape(
                "circle", cx=x, cy=y, r=reach, fill="none", stroke=ink, stroke_width=5 * scale
            )
        else:
            size = 2.4 * reach
            picture.text(x, y, symbol, size, fill=ink, font_weight="bold", text_anchor="middle")
        if has_partners(self.view):
            # Seat 0 sits at the bottom, and the others follow clockwise.
            place = f"translate({x} {y}) rotate({360 * seat / len(symbols):g}) scale({scale:g})"
            picture.shape("path", d="M-7 17h14l-7 8z", fill=INK, transform=place)

    def lines(self) -> None:
        for line in self.view["lines"]:
            (x1, y1), (x2, y2) = self.center(line[0]), self.center(line[-1])
            self.picture.stroke(f"M{x1} {y1}L{x2} {y2}", INK, 5, stroke_opacity=0.6)

    def frame(self, cell: str) -> None:
        self.square(*self.center(cell), 56, fill="none", stroke="#d97706", stroke_width=6)

    def last_move(self, event: Event, caption_y: int) -> None:
        """Draw a caption, a frame around the inserted cube, and arrows for the cubes that slid."""
        if event.kind != "moved":
            self.centered(caption_y, f"Last move: {event.data.get('choice', 'pass')}")
            return
        take, put = event.data["take"], event.data["put"]
        for_partner = ":partner" if event.data["seat"] != event.seat else ""
        self.centered(caption_y, f"Last move: {take}-{put}{for_partner}")
        self.frame(put)
        dx, dy = self.direction(put, take)
        for cube in event.data["slid"]:
            x, y = self.center(cube["from"])
            self.arrowhead(x + dx * _CUBE // 2, y + dy * _CUBE // 2, dx, dy)

    def buttons_above_the_board(self) -> None:
        """Draw a button for a pass and for each choice, where a phone needs no scrolling."""
        on_board = {end["action"] for cube in self.cubes.values() for end in cube["ends"]}
        for action in self.view["actions"]:
            if action not in on_board:
                label = "Pass" if action == "pass" else action
                with self.picture.button(label, action=action):
                    self.wide_button(self.top - _MARGIN + 8, label)
                self.top += 3 * self.font + 8

    def move_buttons(self, y: int) -> int:
        """Draw the buttons for the viewer's moves, and return the y below them."""
        takeable = [cube for cube in self.cubes.values() if cube["ends"]]
        for cube in takeable:
            self.take_button(cube)
        if takeable:
            with self.picture.after(""):
                self.centered(y + 1.5 * self.font, "Take a cube with a dashed edge.")
            for cube in takeable:
                with self.picture.after(cube["cell"]):
                    self.ends(cube, y)
            y += 3 * self.font + 8
        return y

    def take_button(self, cube: Data) -> None:
        x, y = self.center(cube["cell"])
        with self.picture.button(
            f"Take {cube['cell']}, {cube['symbol'] or 'blank'}", step=cube["cell"]
        ):
            self.square(x, y, _CUBE, fill="#fff", fill_opacity=0)
            self.square(x, y, 49, fill="none", stroke=MUTED, stroke_width=2, stroke_dasharray="5 4")

    def ends(self, cube: Data, cancel_y: int) -> None:
        """Draw the push and cancel buttons for a selected cube. Other cubes stay clickable."""
        take = cube["cell"]
        with self.picture.button(f"Put {take} back", step=""):
            x, y = self.center(take)
            self.square(x, y, 52, fill="#fff", fill_opacity=0.5, stroke=INK, stroke_width=7)
        for put in dict.fromkeys(end["cell"] for end in cube["ends"]):
            # In a team game, each end has two buttons: one for the mover and one for the partner.
            here = [end for end in cube["ends"] if end["cell"] == put]
            dx, dy = self.direction(put, take)
            x, y = self.center(put)
            for index, end in enumerate(here):
                aside = 26 * (2 * index + 1 - len(here))
                at_x, at_y = x - 60 * dx + aside * abs(dy), y - 60 * dy + aside * abs(dx)
                self.end_button(take, end, at_x, at_y, (dx, dy))
        with self.picture.button("Cancel", step=""):
            self.wide_button(cancel_y, "Cancel")

    def end_button(self, take: str, end: Data, x: int, y: int, inward: tuple[int, int]) -> None:
        dx, dy = inward
        teams = has_partners(self.view)
        pointing = f", pointing at {self.names[end['seat']]}" if teams else ""
        label = f"Push {take} in at {end['cell']}{pointing}"
        with self.picture.button(label, action=end["action"]):
            self.square(x, y, 48, **_BUTTON)
            if teams:
                self.face(end["seat"], x, y - 6, scale=0.6)
                whom = "you" if end["seat"] == self.view["turn"] else "partner"
                self.picture.text(x, y + 16, whom, 12, text_anchor="middle")
                self.arrowhead(x + 28 * dx, y + 28 * dy, dx, dy, scale=0.8)
            else:
                self.arrowhead(x, y, dx, dy, scale=1.6)

    def wide_button(self, y: int, label: str) -> None:
        self.picture.box(self.left, y, self.side, 3 * self.font, **_BUTTON)
        middle = y + 1.5 * self.font
        room = self.side - 12
        self.picture.text(self.width / 2, middle, label, self.font, room=room, text_anchor="middle")

    def legend(self, y: int) -> int:
        """Draw each seat's cube and name, and return the y below them."""
        font = self.font
        for seat, name in enumerate(self.names):
            self.face(seat, self.left + font, y + font, scale=font / 26)
            x = self.left + 2.5 * font
            self.picture.text(x, y + font, name, font, room=self.width - x - 10)
            y = self.rule_texts(self.view["seats"][seat], x, y + 2 * font + 2)
        return self.rule_texts(self.view, self.left, y)

    def rule_texts(self, about: Data, x: float, y: int) -> int:
        for rule_text in rule_texts(about):
            room = self.width - x - 10
            self.picture.text(x, y + self.font / 2, rule_text, self.font, room=room, fill=MUTED)
            y += self.font + 8
        return y
