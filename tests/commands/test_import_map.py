"""A map from a Universal VTT file."""

import json
from codecs import BOM_UTF8
from itertools import pairwise

import pytest

from actioncount import limits
from actioncount.campaign.phoenix.map.vtt import conversion
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area
from tests.support import maps
from tests.support.table import Table, cli

DOOR = [(3, 5.1), (3, 5.85)]
HUT = {"walls": [maps.box(3, 3, 9, 9)], "doors": [DOOR]}
OUTSIDE, INSIDE = maps.hex_of(1, 5.5), maps.hex_of(6, 5.5)
SIZE = '"resolution": {"map_size": {"x": 12, "y": 12}}'


@pytest.fixture
def table(phoenix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    maps.write(tmp_path / "hut.dd2vtt", maps.drawing(**HUT))
    phoenix.run("add Ann ca 4 at 0,0\nadd Bob ca 4 at 0,0")
    return phoenix


@pytest.fixture
def load(table, tmp_path):
    def run(contents=None, options="", **parts):
        maps.write(tmp_path / "map.uvtt", contents or maps.drawing(**parts))
        return table.run(f"import map.uvtt {options}")

    return run


def terrain(table):
    return table.session.world.terrain


def test_it_says_what_it_made_and_is_one_step(table, load):
    table.run("place yard 40,40")
    result = load(
        **HUT, windows=[[(9, 5), (9, 6)]], objects=[maps.box(7, 7, 8, 8)], lights=[(6, 6, 4)]
    )
    assert result["text"].splitlines()[0] == (
        "Imported map.uvtt as hexes 0,0 to 11,13, at one hex to a square: "
        "2 walls, 1 object, 1 door, 1 window and 1 lamp"
    )
    for words in ("light wall", "`wall all brick`", "`door all windows open`", "edge: yard"):
        assert words in result["text"]
    assert [wall.roofed for wall in terrain(table).walls] == [True, True, False]
    assert tuple(table.show("ann")["hex"]) == (0, 0)
    assert "yard" in [place.name for place in table.state.scene.places.values()]
    table.run("undo")
    assert table.state.scene.terrain is None


def test_a_door_overrides_the_wall_beneath_it(table):
    table.run("import hut.dd2vtt")
    assert not maps.sees(table, OUTSIDE, INSIDE)
    assert maps.route(table, OUTSIDE, INSIDE)
    table.run("door 3,6 open")
    assert maps.sees(table, OUTSIDE, INSIDE)
    table.run("door 3,6 locked")
    assert maps.route(table, OUTSIDE, INSIDE) is None


@pytest.mark.parametrize("turn", [0, 0.3])
def test_no_line_slips_through_a_crack(table, load, turn):
    """A door misses the wall at both ends, and two walls stop short of a third."""
    walls = [
        [(3, 5.06), (3, 3 + turn), (9 + turn / 4 - 0.04, 3.5)],
        [(3, 5.89), (3, 9), (9 + turn * 0.75 - 0.04, 8.5)],
        [(9, 1), (9 + turn, 11)],
    ]
    load(walls=walls, doors=[DOOR])
    index = maps.layout_of(table.session.world).index
    x, y = hexes.centre(INSIDE)
    rim = maps.circle(x, y, 20_000, 5_000)
    assert all(index.between_points((x, y), (round(i), round(j))) for i, j in rim)


def test_an_open_portal_is_a_window_or_if_wide_a_passage(table, load):
    load(walls=HUT["walls"], windows=[[(3, 4), (3, 7)], [(9, 4), (9, 6)]])
    assert [opening.kind for opening in terrain(table).openings] == ["window"]
    assert maps.sees(table, OUTSIDE, INSIDE)
    assert table.run(f"odds move ann to {hexes.text(INSIDE)}")["cost"] == 5


def test_an_object_is_closed(table, load):
    load(objects=[maps.box(3, 3, 9, 9)[:-1]])
    assert maps.route(table, OUTSIDE, INSIDE) is None


def test_the_origin_is_subtracted_and_the_rest_clipped(table, load):
    walls = [[(25, -900), (25, 900)], maps.box(50, 50, 60, 60), [(22, 12), (22, 12)]]
    result = load(origin=(20, 10), walls=walls, doors=[[(50, 51), (50, 52)]], lights=[(3, 3, 5)])
    assert [wall.points for wall in terrain(table).walls] == [((4750, -500), (4750, 13356))]
    assert (result["doors"], result["lamps"]) == (0, 0)
    assert maps.route(table, (1, 1), (9, 1)) is None


def test_a_curve_is_stored_in_few_pieces(table, load):
    load(walls=list(pairwise(maps.circle(6, 6, 4, 1256))))
    (wall,) = terrain(table).walls
    assert 20 < len(wall.points) < 40
    inside = maps.reachable(table, INSIDE, Area((0, 0), (11, 13)))
    distances = {
        at: abs(complex(*maps.square_of(table, at)) - (6 + 6j)) for at in hexes.ring(INSIDE, 4)
    }
    assert all((at in inside) == (far < 4) for at, far in distances.items() if abs(far - 4) > 0.04)


@pytest.mark.parametrize("x", [2.9, 2.99, 3.01, 3.1, 8.9, 8.99, 9.01, 9.1])
@pytest.mark.parametrize("y", [4, 4.8])
def test_a_lamp_stays_on_its_own_side_of_a_wall(table, load, x, y):
    load(**HUT, lights=[(x, y, 3)])
    (lamp,) = terrain(table).lamps
    assert (3 < maps.square_of(table, lamp.hex)[0] < 9) == (3 < x < 9)


@pytest.mark.parametrize("size", ["10 ft", "10ft", "3.05 m", "1.667"])
def test_a_square_may_be_given_a_size(table, load, size):
    result = load(options=f"square {size}", lights=[(6, 6, 3)])
    assert "0,0 to 19,22, at 10 ft to a square" in result["text"]
    assert terrain(table).lamps[0].radius == 5


def test_only_the_size_is_needed(table, load, tmp_path):
    odd = {"format": "x", "portals": [None, {"closed": True}], "lights": None, "new": [1]}
    result = load(json.loads(f"{{{SIZE}}}") | odd)
    assert "open ground" in result["text"]
    assert "1 portal with no `bounds`" in result["text"]
    (tmp_path / "Town square 5.DF2VTT").write_bytes(BOM_UTF8 + f"{{{SIZE}}}".encode())
    assert table.run("import Town square 5.DF2VTT square 3 ft")["last_hex"] == (5, 6)


def test_a_second_map_replaces_the_first_and_its_doors_start_shut(table):
    assert "replaces" not in table.run("import hut.dd2vtt")["text"]
    table.run("door 3,6 locked\nlamp 1,1")
    assert "replaces" in table.run("import hut.dd2vtt")["text"]
    assert not table.state.scene.doors
    assert not terrain(table).lamps
    table.run("undo")
    assert list(table.state.scene.doors.values()) == ["locked"]


@pytest.mark.parametrize("from_shell", [False, True])
def test_amend_runs_it_again_with_the_file_gone(table, tmp_path, from_shell):
    if from_shell:
        result = cli("import", "game", tmp_path / "hut.dd2vtt", "--square", "5 ft", "--json")
        assert json.loads(result.output)["doors"] == 1
    else:
        table.run("import hut.dd2vtt square 5 ft")
    (tmp_path / "hut.dd2vtt").unlink()
    later = Table(table.folder)
    before = terrain(later)
    later.run("amend 1 add Ann ca 6 at 0,0")
    assert terrain(Table(table.folder)) == before
    assert before.last_hex == (9, 11)


def with_walls(text):
    return f'{{{SIZE}, "line_of_sight": {text}}}'


def drawn(**parts):
    return json.dumps(maps.drawing(**parts))


SPECKS = [[(x, y), (x + 0.2, y)] for x in range(2, 500, 5) for y in range(2, 500, 5)]
BAD = {
    "empty": ("", "not a Universal VTT map"),
    "cut short": (drawn(**HUT)[:-40], "truncated"),
    "a list": ("[]", "Expected `object`"),
    "no size": ('{"resolution": {}}', "map_size"),
    "NaN": (with_walls('[[{"x": NaN, "y": 0}]]'), "malformed"),
    "NaN in quotes": (with_walls('[[{"x": "nan", "y": 0}]]'), "line_of_sight[0][0].x"),
    "1e308": (with_walls('[[{"x": 1e308, "y": 0}]]'), "line_of_sight[0][0].x"),
    "1e999": (with_walls('[[{"x": 1e999, "y": 0}]]'), "out of range"),
    "deep": (with_walls("[" * 100_000 + "]" * 100_000), "nested too deeply"),
    "huge": (drawn(size=(20_000, 5)), "10,000 hexes each way"),
    "negative": (drawn(size=(-5, 5)), "10,000 hexes each way"),
    "points": (with_walls("[[" + '{"x":1,"y":1},' * 200_001 + "{}]]"), "200,000 points"),
    "long": (drawn(size=(9000, 9), walls=[maps.box(0, y, 9000, y + 1) for y in (1, 4)]), "of wall"),
    "scattered": (drawn(size=(500, 500), walls=SPECKS), "hexes on or beside a wall"),
    "crowded": (drawn(walls=[[(6, 6), end] for end in maps.circle(6, 6, 5, 200)]), "in one hex"),
    "lamps": (drawn(lights=[(1, 1, 1)] * 501), "500 lamps"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused(table, tmp_path, name):
    text, reason = BAD[name]
    (tmp_path / "bad.uvtt").write_text(text)
    message = table.refused("import bad.uvtt")
    assert reason in message
    assert message.startswith("bad.uvtt: ")
    assert not list(table.folder.glob("terrain/*"))


def test_a_huge_or_missing_file_is_refused(table, tmp_path):
    with (tmp_path / "big.uvtt").open("wb") as file:
        file.truncate(limits.MAP_FILE_BYTES + 1)
    assert "over 250 MB" in table.refused("import big.uvtt")
    (tmp_path / "big.uvtt").write_text(with_walls(f"[{' ' * limits.MAP_DRAWING_BYTES}]"))
    assert "over 20 MB" in table.refused("import big.uvtt")
    assert "No such file" in table.refused("import gone.uvtt")


def test_a_bad_square_is_refused(table):
    assert "from 3 to 300" in table.refused("import hut.dd2vtt square 1 ft")
    assert "from 3 to 300" in cli("import", "game", "hut.dd2vtt", "--square", "1ft").output
    assert "needs a size" in cli("import", "game", "hut.dd2vtt", "--square", "").output
    assert "Only a map" in cli("import", "game", "party.csv", "--square", "5 ft").output


def test_tab_completes_a_map(table):
    assert table.session.complete("import hu") == ["import hut.dd2vtt"]
    assert "import hut.dd2vtt square" in table.session.complete("import hut.dd2vtt sq")


def test_target12_has_no_map(target12, tmp_path):
    path = maps.write(tmp_path / "hut.uvtt", maps.drawing(**HUT))
    assert "Only a Phoenix Command" in target12.refused(f"import {path} square 5 ft")
    assert "Only a Phoenix Command" in cli("import", "game", path).output
    assert not target12.session.complete(f"import {tmp_path}/hu")


@pytest.mark.parametrize("line", ["import hut.dd2vtt", "amend 3 import hut.dd2vtt"])
def test_others_play_on_while_a_map_is_converted(table, monkeypatch, line):
    table.run("wall 1,1 to 1,4")
    convert, other = conversion.convert, Table(table.folder)

    def convert_while_another_writes(*args):
        other.run("add Latecomer at 1,1")
        return convert(*args)

    monkeypatch.setattr(conversion, "convert", convert_while_another_writes)
    table.run(line)
    assert len(terrain(table).openings) == 1 and table.show("latecomer")


def test_a_script_keeps_its_order_round_an_import_and_reads_the_file_each_time(table, tmp_path):
    (script := tmp_path / "set-up.txt").write_text("note a\nimport hut.dd2vtt\nnote b\n")
    assert cli("run", table.folder, script).exit_code == 0
    logged = cli("log", table.folder).output
    assert logged.index("Note: a") < logged.index("Imported") < logged.index("Note: b")
    table.run("import hut.dd2vtt")
    (tmp_path / "hut.dd2vtt").write_text("[]")
    assert "not a Universal VTT map" in table.refused("import hut.dd2vtt")
    assert cli("run", table.folder, script).stderr.startswith("Line 2: hut.dd2vtt: ")
