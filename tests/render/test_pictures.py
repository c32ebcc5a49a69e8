import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PIL import Image
from tables import man, position, wall

from sbg_env import Game, draw
from sbg_env._render import palette
from sbg_env._render.picture import Picture
from sbg_env._render.shapes import shade
from sbg_env._scenario import library

SVG = "{http://www.w3.org/2000/svg}"


def parsed(picture):
    return ElementTree.fromstring(picture._repr_svg_())


def texts(picture, tag="text"):
    return [element.text for element in parsed(picture).iter(SVG + tag)]


def colour_at(picture, x, y):
    column, row = picture._scene.backdrop.view.pixel((x, y))
    return "#" + np.asarray(picture)[int(row), int(column)].tobytes().hex()


@pytest.mark.parametrize("name", [*library.tasks(), *library.scenarios()])
def test_everything_built_in_can_be_drawn(name):
    picture = draw(Game(name, seed=0))
    height, width, _ = np.asarray(picture).shape
    assert parsed(picture).get("viewBox") == f"0 0 {width} {height}"


def test_a_model_is_drawn_where_it_stands_with_north_up():
    picture = draw(position(good=[man("a", 5, 4)], evil=[man("e", 18, 15)]))
    assert colour_at(picture, 5, 4.35) == palette.LIVERIES["good"].base
    assert colour_at(picture, 18, 15.35) == palette.LIVERIES["evil"].base
    assert colour_at(picture, 5, 20) == palette.GROUND


def test_the_sides_differ_without_colour():
    good, evil = (Image.new("RGB", (1, 1), livery.base) for livery in palette.LIVERIES.values())
    assert evil.convert("L").getpixel((0, 0)) - good.convert("L").getpixel((0, 0)) > 80


def test_heights_are_written_on_the_terrain(everything):
    assert {'3"', '1"', '0.9"', '-2"'} <= set(texts(draw(everything)))


def test_the_key_explains_only_what_is_on_the_table(everything):
    kinds = {"wood", "rocks", "deep water", "shallow water", "impassable", "ladder", "handholds"}
    assert kinds <= set(texts(draw(everything)))
    assert not kinds & set(texts(draw(position(wall(x=7, height=1)))))


def test_each_test_is_shown_with_its_die(everything):
    picture = draw(everything)
    assert {"climb", "jump", "leap", "swim"} <= set(texts(picture))
    assert "leaper fails a leap at (20.00, 14.51) (rolled 1)." in texts(picture, "title")


def test_a_test_that_goes_nowhere_is_shown():
    game = position(wall(x=7, height=1), good=[man("a", 6.5, 10)])
    game.play("a jump 20 10", dice=[1])
    assert "jump" in texts(draw(game))


def test_the_last_turns_moves_stay_until_the_next_order():
    game = position(wall(x=7, height=1), good=[man("a", 5, 10)])
    game.play("a jump 20 10", dice=[4])
    game.play("pass")
    game.play("pass")
    assert "jump" in texts(draw(game))
    game.play("pass")
    assert "jump" not in texts(draw(game))


@pytest.mark.parametrize("state", [{"prone": True}, {"wounds": 2}])
def test_a_models_state_shows(state):
    plain, changed = (draw(position(good=[man("a", 5, 5, "hero", **s)])) for s in ({}, state))
    assert not np.array_equal(plain, changed)


def test_a_marker_shows_who_holds_it():
    goal = {"kind": "hold", "markers": [[6, 6], [18, 18]], "radius": 2}
    hints = texts(draw(position(evil=[man("e", 7, 6)], goal=goal)), "title")
    assert {"marker at (6, 6), held by Evil", "marker at (18, 18), held by nobody"} <= set(hints)


@pytest.mark.parametrize(
    "name", ["<script>", 'a"&b', "Éowyn", "ホビット", "\uffff", "7", "w" * 200]
)
def test_any_name_can_be_drawn_and_stays_text(name):
    picture = draw(position(wall(x=7, height=1, name=name), good=[man(name, 5, 5)], name=name))
    assert not list(parsed(picture).iter(SVG + "script"))
    shown = name.replace("\uffff", "\ufffd")
    assert any(hint.startswith(f"{shown}: Good") for hint in texts(picture, "title"))
    assert np.asarray(picture).any()


@pytest.mark.parametrize("board", [[1, 1], [3, 96], [96, 3], [120, 120]])
def test_any_board_gives_a_picture_of_a_handy_size(board):
    wood = {"kind": "difficult", "type": "wood", "rect": [-5, -5, 200, 200]}
    frame = np.asarray(draw(Game({"board": board, "terrain": [wood]}, seed=0), grid=True))
    assert 160 <= min(frame.shape[:2]) <= max(frame.shape[:2]) <= 1100


def test_shapes_can_be_added_to_a_scene():
    ring = shapely.box(4, 4, 12, 12) - shapely.box(6, 6, 10, 10)
    picture = Picture(draw(position())._scene.adding(shade(ring, "#123456")))
    assert colour_at(picture, 5, 5) == "#123456"
    assert colour_at(picture, 8, 8) == palette.GROUND
    assert "#123456" in picture._repr_svg_()


def test_a_picture_saves_as_png_or_svg(everything, tmp_path):
    picture = draw(everything)
    picture.save(tmp_path / "table.PNG")
    picture.save(str(tmp_path / "table.svg"))
    with Image.open(tmp_path / "table.PNG") as image:
        assert image.width == 2 * np.asarray(picture).shape[1]
    assert ElementTree.parse(tmp_path / "table.svg").getroot().tag == SVG + "svg"
    with pytest.raises(ValueError, match=r"\.png or \.svg"):
        picture.save(tmp_path / "table.pdf")


def test_draw_says_what_it_takes():
    with pytest.raises(TypeError, match="takes a Game"):
        draw("skirmish")


def test_drawing_libraries_load_only_when_something_is_drawn():
    script = """if True:
        import sys, gymnasium, numpy, sbg_env, sbg_agents._cli

        def loaded():
            print(sorted({"PIL", "pygame", "jinja2"} & set(sys.modules)))

        env = gymnasium.make("sbg/Skirmish-v0", render_mode="rgb_array")
        env.reset(seed=0)
        loaded()
        env.render()
        loaded()
    """
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.splitlines() == ["[]", "['PIL']"]


@pytest.mark.parametrize("names", [("흑기사", "백기사"), ("Éowyn", "Eowyn"), ("Гимли", "Гэндф")])
def test_a_name_in_any_of_these_scripts_is_drawn_in_its_own_letters(names):
    first, second = (np.asarray(draw(position(good=[man(name, 5, 10)]))) for name in names)
    assert (first != second).any()
