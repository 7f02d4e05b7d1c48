"""Quixo states as SVG."""

from collections.abc import Sequence

from tabletop_rules._support.svg import INK, MUTED, Picture
from tabletop_rules.quixo.state import QuixoState, snapshot_of, tables_in
from tabletop_rules.quixo.text import marked_lines, status_line

_CUBE = 60
_MARGIN = 34
_INKS = ("#1f4e9c", "#b3401f", "#1d6b3c", "#6a3d9a")


def draw(state: QuixoState, names: Sequence[str]) -> str:
    """Draw the board with coordinates, a key to the seats, and any line."""
    tables = tables_in(state)
    grid = tables.grid
    side = grid.size * _CUBE
    width = max(side + 2 * _MARGIN, 340)
    left, top = (width - side) // 2, 48
    picture = Picture()
    status = status_line(state, names)
    picture.text(width / 2, 22, status, 15, room=width - 20, text_anchor="middle")
    picture.box(left - 5, top - 5, side + 10, side + 10, rx=10, fill="#3b4252")

    def center(name: str) -> tuple[int, int]:
        row, column = divmod(grid.cells[name], grid.size)
        return left + column * _CUBE + _CUBE // 2, top + side - row * _CUBE - _CUBE // 2

    in_line = {cell for line in marked_lines(state) for cell in line}
    for name, seat in zip(grid.names, tables.owners(snapshot_of(state).cubes), strict=True):
        x, y = center(name)
        picture.box(x - 27, y - 27, 54, 54, fill="#ffe28a" if name in in_line else "#f3ead7")
        if seat is not None:
            _draw_cube(picture, state, seat, x, y)
        if name[0] == "a":
            picture.text(left - 18, y, name[1], fill=MUTED, text_anchor="middle")
        if name[1] == "1":
            picture.text(x, top + side + 18, name[0], fill=MUTED, text_anchor="middle")
    for line in marked_lines(state):
        (x1, y1), (x2, y2) = center(line[0]), center(line[-1])
        picture.stroke(f"M{x1} {y1}L{x2} {y2}", INK, 5, stroke_opacity=0.6)

    y = top + side + 24
    for seat, name in enumerate(names):
        y += 30
        _draw_cube(picture, state, seat, left + 12, y, scale=0.55)
        picture.text(left + 36, y, name, room=width - left - 46)
    return picture.document(width, y + 24, f"Quixo. {status}")


def _draw_cube(
    picture: Picture, state: QuixoState, seat: int, x: int, y: int, scale: float = 1
) -> None:
    tables = tables_in(state)
    symbols = tables.seating.symbols
    symbol = symbols[seat]
    ink = _INKS[symbols.index(symbol) % len(_INKS)]
    reach = (11 if tables.has_partners else 15) * scale
    if symbol == "X":
        picture.cross(x, y, reach * 0.9, ink, 5 * scale)
    elif symbol == "O":
        picture.shape(
            "circle", cx=x, cy=y, r=reach, fill="none", stroke=ink, stroke_width=5 * scale
        )
    else:
        picture.text(x, y, symbol, 2.4 * reach, fill=ink, font_weight="bold", text_anchor="middle")
    if tables.has_partners:
        # Seat 0 sits at the bottom, and the others follow clockwise.
        place = f"translate({x} {y}) rotate({360 * seat / tables.players:g}) scale({scale:g})"
        picture.shape("path", d="M-7 17h14l-7 8z", fill=INK, transform=place)
