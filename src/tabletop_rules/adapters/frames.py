"""Renders SVG pictures to arrays of pixels, for `render_mode="rgb_array"`."""

import io
import tempfile
from pathlib import Path

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image, ImageFont, ImageOps

from tabletop_rules.drawing.svg import PAPER

# Replacements for characters that our pictures use but Pillow's font lacks.
_STAND_INS = str.maketrans({"\N{MULTIPLICATION SIGN}": "x"})


def frame(svg: str, size: tuple[int, int] | None = None) -> NDArray[np.uint8]:
    """Return an SVG's RGB pixels, shrunk or padded to `size`, as (height, width), if given."""
    image = Image.open(io.BytesIO(_png(svg))).convert("RGB")
    # Common video codecs need an even width and height.
    height, width = size or (image.height + image.height % 2, image.width + image.width % 2)
    if image.height > height or image.width > width:
        image = ImageOps.contain(image, (width, height))
    canvas = Image.new("RGB", (width, height), PAPER)
    canvas.paste(image, ((width - image.width) // 2, 0))
    return np.array(canvas)


def _png(svg: str) -> bytes:
    # resvg silently drops text if it finds no font, so pass it the font bundled with Pillow.
    font = ImageFont.load_default(size=10)
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise ImportError(
            "rgb_array needs a Pillow that is built with FreeType, as its wheels are."
        )
    family = font.getname()[0]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "font.ttf")
        path.write_bytes(font.font_bytes)
        return resvg_py.svg_to_bytes(
            svg_string=svg.translate(_STAND_INS),
            background=PAPER,
            font_files=[str(path)],
            font_family=family,
            serif_family=family,
            sans_serif_family=family,
        )
