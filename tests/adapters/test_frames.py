import functools
import html
import pickle
import random
import sys
from xml.etree import ElementTree

import gymnasium
import numpy as np
import pytest
import resvg_py

from tabletop_rules import UnsupportedError, load
from tabletop_rules.adapters import gymnasium_env, pettingzoo_env
from tabletop_rules.adapters.common import svg_for
from tabletop_rules.adapters.frames import frame
from tabletop_rules.quixo import Quixo
from tests.helpers import SHIPPED, message, wrapper_of


def svg(width, height, body=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>'


class Growing(wrapper_of(Quixo)):
    def render_svg(self, state, /, *, names=None):
        side = 41 + 40 * state.turn
        return svg(side, side, f'<rect y="{side - 10}" width="{side}" height="10" fill="red"/>')


class Undrawn(wrapper_of(Quixo)):
    render_svg = None


@pytest.mark.parametrize("name", ["quixo", "qwixx"])
def test_frames_follow_the_game_and_have_one_shape(name):
    env = gymnasium.make(gymnasium_env(name).spec, render_mode="rgb_array_list")
    _, info = env.reset(seed=1)
    for _ in range(2):
        *_, info = env.step(int(info["action_mask"].argmax()))
    first, second, third = env.render()
    assert first.shape == second.shape == third.shape
    assert (first.dtype, first.shape[2]) == (np.uint8, 3)
    assert (first != third).any()


def test_a_picture_that_grows_is_fitted_whole_into_the_first_frame():
    env = pettingzoo_env(Growing(), render_mode="rgb_array")
    env.reset()
    assert env.render().shape == (42, 42, 3)
    env.step(0)
    pixels = pickle.loads(pickle.dumps(env)).render()
    assert (pixels.shape, pixels[-1, -1].tolist()) == ((42, 42, 3), [255, 0, 0])


@pytest.fixture
def glyph(monkeypatch):
    """Draw a character on a machine without fonts."""
    without_fonts = functools.partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", without_fonts)
    text = '<text y="30" font-size="30" font-family="sans-serif">{}</text>'
    return lambda character: frame(svg(40, 40, text.format(html.escape(character))))


def test_text_is_drawn_on_a_machine_without_fonts(glyph):
    assert 0 < (glyph("1") < 100).sum() < (glyph("8") < 100).sum()


def characters_drawn(game):
    """Yield the text of a random game's pictures, as the seat to act and a spectator see them."""
    rng, state = random.Random(1), game.initial_state()
    for move in range(150):
        actor = game.to_act(state)
        if move % 7 == 0 or actor is None:
            picture = svg_for(game, state, actor if isinstance(actor, int) else None)
            for element in ElementTree.fromstring(picture).iterfind(".//{*}text"):
                yield from "".join(element.itertext())
        if actor is None:
            return
        state = game.apply(state, rng.choice(game.actions(state)))


def test_every_character_that_a_shipped_game_draws_has_a_glyph(glyph):
    drawn = {character for name in SHIPPED for character in characters_drawn(load(name))}
    assert "×" in drawn
    box = glyph("\N{SNOWMAN}")
    assert [character for character in drawn if np.array_equal(glyph(character), box)] == []


def test_a_game_without_a_picture_is_refused():
    error = message(UnsupportedError, gymnasium_env, Undrawn(), render_mode="rgb_array")
    assert error == "Undrawn is not SvgDrawable, so it has no 'rgb_array'."


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    error = message(ImportError, pettingzoo_env, "quixo", render_mode="rgb_array")
    assert "'render' extra" in error
