"""A small SVG writer that escapes all text and attribute values."""

import base64
import functools
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from html import escape

from tabletop_rules._support.text import isolated

INK = "#1f2430"
MUTED = "#646b7a"
PAPER = "#fbfaf6"


def text_width(text: str, size: float) -> float:
    """Return a high estimate of the width of `text`, since the font depends on the browser."""
    return size * sum(
        1.05 if unicodedata.east_asian_width(c) in "WF" or c in "MWmw@" else 0.64 for c in text
    )


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(map(_attribute, attributes, attributes.values()))


# Cached because a picture has thousands of attributes, but few distinct values.
@functools.lru_cache(maxsize=4096, typed=True)
def _attribute(name: str, value: object) -> str:
    written = f"{value:g}" if isinstance(value, float) else escape(str(value))
    return f' {name.replace("_", "-")}="{written}"'


class Picture:
    """SVG elements in drawing order. An opaque background keeps them legible on any web page."""

    def __init__(self) -> None:
        self._elements: list[str] = []
        self.actions: set[str | None] = set()  # Actions with a button. A step button adds `None`.

    @contextmanager
    def group(self, **attributes: object) -> Iterator[None]:
        """Put what is drawn inside the `with` block into one group."""
        self._elements.append(f"<g{_attributes(attributes)}>")
        yield
        self._elements.append("</g>")

    def button(
        self, label: str, *, action: str | None = None, step: str | None = None
    ) -> AbstractContextManager[None]:
        """Make the shapes drawn in the `with` block a button. Pass either `action` or `step`.

        Clicking an `action` button plays that action. A step is an earlier click of an action that
        needs several clicks, and reveals the shapes drawn in `after(step)`. Shapes with
        `fill="none"` also receive clicks, so they can serve as hit areas.
        """
        if (action is None) == (step is None):
            raise ValueError("A button has either an action or a step.")
        self.actions.add(action)
        effect = {"data_action": action} if step is None else {"data_step": step}
        return self.group(
            **effect,
            role="button",
            tabindex=0,
            aria_label=label,
            cursor="pointer",
            pointer_events="all",
        )

    def step_shape(self, label: str, step: str, path: str) -> None:
        """Add a step button that is a single path, and inherits the enclosing group's style."""
        self.actions.add(None)
        self.shape("path", d=path, data_step=step, role="button", tabindex=0, aria_label=label)

    def after(self, step: str) -> AbstractContextManager[None]:
        """Hide the `with` block's shapes until `step` is clicked. Step `""` is shown at first."""
        return self.group(data_after=step, **({"display": "none"} if step else {}))

    def shape(self, tag: str, **attributes: object) -> None:
        """Add an SVG element. An `_` in an attribute's name is written as `-`."""
        self._elements.append(f"<{tag}{_attributes(attributes)}/>")

    def image(self, x: float, y: float, width: float, height: float, svg: str) -> None:
        """Embed an SVG document as an image, which isolates its ids, styles and scripts."""
        place = _attributes({"x": x, "y": y, "width": width, "height": height})
        encoded = base64.b64encode(svg.encode(errors="replace")).decode()
        self._elements.append(f'<image{place} href="data:image/svg+xml;base64,{encoded}"/>')

    def box(self, x: float, y: float, width: float, height: float, **style: object) -> None:
        """Add a rectangle with rounded corners, given its top left corner."""
        self.shape("rect", x=x, y=y, width=width, height=height, **{"rx": 6, **style})

    def stroke(self, path: str, color: str = INK, width: float = 2, **style: object) -> None:
        """Add a line that follows an SVG path."""
        self.shape(
            "path",
            d=path,
            fill="none",
            stroke=color,
            stroke_width=width,
            stroke_linecap="round",
            **style,
        )

    def cross(self, x: float, y: float, reach: float, color: str = INK, width: float = 3) -> None:
        """Add an X that is centered on (x, y) and extends `reach` to each side."""
        span = 2 * reach
        self.stroke(
            f"M{x - reach:g} {y - reach:g}l{span} {span}m0 {-span}l{-span} {span}", color, width
        )

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 14,
        *,
        room: float | None = None,
        **style: object,
    ) -> None:
        """Add a line of text, vertically centered on `y`. The font shrinks to fit width `room`."""
        if room is not None and text_width(text, size) > room:
            size = round(room / text_width(text, 1), 2)
        attributes = {"x": x, "y": y + size * 0.35, "font_size": size, "fill": INK, **style}
        self._elements.append(f"<text{_attributes(attributes)}>{escape(isolated(text))}</text>")

    def document(self, width: float, height: float, title: str, description: str = "") -> str:
        """Return the picture as an SVG document. The description is for screen readers."""
        # Screen readers skip the contents of `role="img"`, which would hide the buttons.
        role = "group" if self.actions else "img"
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}"'
                f' viewBox="0 0 {width:g} {height:g}" role="{role}" font-family="sans-serif"'
                # A right-to-left page would otherwise flip each text around its anchor.
                ' direction="ltr">',
                f"<title>{escape(title)}</title>",
                *([f"<desc>{escape(description)}</desc>"] if description else []),
                f'<rect width="{width:g}" height="{height:g}" rx="10" fill="{PAPER}"/>',
                *self._elements,
                "</svg>\n",
            ]
        )
