"""The map in characters: where hexes fall, the labels, and `actioncount map`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from actioncount.campaign.chart import Marker
from actioncount.campaign.state import Figure
from actioncount.campaign.system import system_of
from actioncount.report.map.labels import labels_of
from actioncount.report.map.picture import Extras, Picture
from actioncount.report.map.viewport import FURTHEST, Viewport, fitted
from tests.support.table import cli

HEXES = st.tuples(st.integers(0, 9_999), st.integers(0, 9_999))
YARD = """
    light no moon
    place hut 10,2 to 14,4 brick
    door hut west
    window hut east
    place bog 2,7 to 6,8 water 1 ft
    lamp 4,3 radius 1
    add Vik pc ca 4 at 1,1 facing east
    add Guard1 ca 4 at 12,7 facing north
    move vik to 6,1
"""


def chart_of(table):
    return system_of(table.session.world).chart(table.session.world)


def drawn(picture, chart, view, **extras):
    return [
        "".join(text for text, _ in line) for line in picture.lines(chart, view, Extras(**extras))
    ]


@given(HEXES, st.integers(0, FURTHEST))
def test_a_click_on_a_hexes_cell_finds_that_hex_or_one_that_shares_the_cell(at, zoom):
    view = Viewport(zoom, 0, 0, 76, 14).centred([at])
    found = view.hex_at(view.spot(at))
    assert view.shows(at)
    assert view.spot(found) == view.spot(at)
    assert found == at or not view.shows_each_hex


@given(st.lists(HEXES, min_size=1, max_size=5), HEXES)
def test_a_view_can_be_fitted_to_any_hexes_and_brought_to_any_other(wanted, other):
    view = fitted(wanted, 76, 14)
    assert all(map(view.shows, wanted))
    assert all(map(view.showing([*wanted, other]).shows, [*wanted, other]))


NAMES = st.text("abAB 山éß1", min_size=1, max_size=4).filter(lambda name: name == name.strip())


def labels_for(people):
    figures = (Figure(number, *each) for number, each in enumerate(people))
    return labels_of([Marker(figure, (0, 0), "standing", [], []) for figure in figures])


@given(st.lists(NAMES, unique=True, max_size=30))
def test_no_two_figures_share_a_label_and_each_letter_takes_one_cell(names):
    labels = labels_for((name, "npc", "foes") for name in names).values()
    assert len(set(labels)) == len(names)
    assert all(cell_len(label) == len(label) for label in labels)


def test_the_party_gets_the_shortest_labels_and_capitals():
    people = [("Mole", "npc", "foes"), ("Mara", "pc", "party"), ("Mad Dog", "pc", "party")]
    people += [("Mook1", "npc", "foes"), ("Mook12", "npc", "foes")]
    labels = labels_for(people)
    assert [labels[n] for n in range(5)] == ["mo", "M", "MD", "m1", "m12"]


def test_the_printed_map_shows_everything_with_no_colour(phoenix):
    phoenix.run(YARD)
    picture, _, key = cli("map", "game").stdout.partition("\n\nV ")
    assert all(sign in picture for sign in ("V→", "g1↑", "•", "×", "■", "║", "⣿", "~", "☼", ":"))
    assert " hut " in picture and " bog " in picture
    assert "Guard1, facing north, at 12,7" in key and "a door shut, open and locked" in key


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        ("door hut west open", "□"),
        ("door hut west locked", "#"),
        ("set guard1 prone", "g1_↑"),
        ("set guard1 kneeling", "g1,↑"),
        ("down guard1", "g1✖"),
        ("add Guard x2 at 12,7", "g1+2"),
        ("place fire 9,6 smoke", "§"),
    ],
)
def test_a_change_shows_in_a_picture_that_was_drawn_before_it(phoenix, line, sign):
    phoenix.run(YARD)
    picture, view = Picture(), Viewport(0, 0, 0, 76, 20)
    assert sign not in "".join(drawn(picture, chart_of(phoenix), view))
    phoenix.run(line)
    assert sign in "".join(drawn(picture, chart_of(phoenix), view))


def test_opening_a_door_lets_the_lamplight_out(phoenix):
    phoenix.run("light no moon\nplace hut 10,2 to 14,4 brick\ndoor hut west\nlamp 11,3 radius 6")
    picture, view = Picture(), Viewport(1, 0, 0, 40, 8)
    assert ":" not in drawn(picture, chart_of(phoenix), view)[4][:22]
    phoenix.run("door hut west open")
    assert ":" in drawn(picture, chart_of(phoenix), view)[4][:22]


def test_each_style_of_wall_has_dots_of_its_own(phoenix):
    phoenix.run("wall 1,1 to 9,1 brick\nwall 1,3 to 9,3 sandbags\nwall 1,5 to 9,5 fence")
    for zoom in (0, 1):
        rows = drawn(Picture(), chart_of(phoenix), Viewport(zoom, 0, 0, 40, 12))
        assert len({row[12] for row in rows if "⠀" < row[12] <= "⣿"}) == 3


@pytest.mark.parametrize("zoom", range(5))
def test_nobody_in_a_crowd_is_left_out_or_drawn_over(phoenix, zoom):
    phoenix.run("place yard 3,3 to 8,5\nadd Guard x25 at yard facing west\nadd Vik pc at 5,4")
    picture, view = Picture(), Viewport(zoom, -2, 0, 60, 14)
    drawn(picture, chart_of(phoenix), view)
    spots = [spot for token in picture.tokens for spot in token.spots]
    assert len(spots) == len(set(spots))
    assert sum(len(token.markers) for token in picture.tokens) == 26
    assert all(view.spot(token.markers[0].hex) in token.spots for token in picture.tokens)


def test_a_wide_name_keeps_its_row_straight_whatever_is_drawn_over_it(phoenix):
    phoenix.run('place "山田の家" 2,2 to 12,4')
    picture, view, chart = Picture(), Viewport(1, 0, 0, 30, 6), chart_of(phoenix)
    assert "山田の家" in drawn(picture, chart, view)[3]
    for column in range(14):
        assert cell_len(drawn(picture, chart, view, cursor=(column, 2))[3]) == 34


def test_the_work_follows_the_view_and_a_step_does_none_of_it_again(phoenix, monkeypatch):
    phoenix.run("place moor 0,0 to 9999,9999 light brush\nadd Vik pc ca 4 at 9,9\nmove vik to 12,9")
    chart, looked = chart_of(phoenix), []
    look = type(chart).look
    monkeypatch.setattr(type(chart), "look", lambda self, at: looked.append(at) or look(self, at))
    picture, view = Picture(), fitted(chart.bounds.box, 76, 14)
    drawn(picture, chart, view)
    assert 0 < len(looked) <= 76 * 14
    looked.clear()
    phoenix.run("next")
    drawn(picture, chart_of(phoenix), view)
    assert looked == []


@pytest.mark.parametrize("width", [20, 57, 100])
def test_a_far_flung_map_is_printed_within_the_width(phoenix, width):
    phoenix.run("add Vik pc at 500,500\nadd Sniper at 700,900")
    picture = cli("map", "game", "--width", width).stdout.partition("\n\nV ")[0].splitlines()[1:]
    assert max(map(len, picture)) <= width
    assert [sum(label in row for row in picture) for label in "Vs"] == [1, 1]


def test_a_scene_with_no_map_says_how_to_start_one(phoenix):
    result = cli("map", "game")
    assert result.exit_code == 1 and "`place gate 10,10`" in result.stderr


def test_a_missing_terrain_file_is_named(phoenix):
    phoenix.run(YARD)
    for path in (phoenix.folder / "terrain").iterdir():
        path.unlink()
    result = cli("map", "game")
    assert result.exit_code == 1 and "`remove map`" in result.stderr
    assert "No map can be drawn" in cli("export", "game", "--format", "html").stdout


def test_a_route_along_a_fence_shows_every_step(phoenix):
    phoenix.run("wall 0,3 to 12,3 fence\nadd Vik pc ca 4 at 2,3\nmove vik to 8,3")
    assert drawn(Picture(), chart_of(phoenix), Viewport(1, 0, 0, 30, 6))[4].count("•") == 5
