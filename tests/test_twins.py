"""Pairs of scripts that differ only in what Wren can't know, and give her the same bytes."""

import json
from itertools import count

import pytest

from actioncount.seat import Seat
from actioncount.session import Session
from tests.support.player import everything
from tests.support.table import Table

WREN = "add Wren pc ca 4 gun combat 4 akm own orders at 10,9"
BARN = "place barn 20,6 to 26,12 log wall"
NOTHING = "note x"
LINES = ("move 3 north", "shoot a aim 2", "watch a", "move to a", "move to barn", "turn around")


@pytest.fixture
def play(tmp_path):
    """Run a script of lines joined by semicolons, with dice that no other line uses up."""
    numbers = count()

    def run(script):
        folder = Table.new(tmp_path / str(next(numbers)) / "game", "phoenix").folder
        for line in script.split(";"):
            result = Session(folder, 1).execute(line.strip())
            assert result.ok, f"{line}: {result.text}"
        return Table(folder)

    return run


def hers(table, *lines):
    seat = Seat(table.folder, "Wren")
    return everything(table.folder, "Wren") | {
        "previews": [seat.preview(line) for line in (*LINES, *lines)],
        "completions": [seat.complete(line) for line in ("shoot ", "move to ", "stop ")],
        "display": repr(Seat(table.folder, None).view()),
    }


@pytest.fixture
def twins(play, monkeypatch):
    """Put each ending for the `$`, and return what she gets, which must be the same."""
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)

    def compare(script, first, second=NOTHING, *lines):
        one, other = (hers(play(script.replace("$", each)), *lines) for each in (first, second))
        assert one == other
        return one

    return compare


@pytest.mark.parametrize("move", ["move drover 10 south", "patrol drover 20,19"])
def test_a_declared_move_changes_no_roll(twins, move):
    drover = "add Drover ca 4 at 20,9 facing south"
    twins(f"{WREN} identification 9; {drover}; next; order wren watch a; $", move)


@pytest.mark.parametrize("unseen", ["wall 30,0 to 30,30 brick", "place bog 20,0 to 35,30 sand"])
@pytest.mark.parametrize(
    "orders",
    [
        "move wren to 40,9",
        "sneak wren to 40,9; do wren dig 3; order wren move 2 north",
        "move wren to 40,9; stop wren",
        "move wren 25 toward 40,9",
        "place well 40,9 radius 2; move wren to well",
        "patrol wren 40,9",
    ],
)
def test_the_referees_route_tells_nothing_of_unseen_ground(twins, unseen, orders):
    twins(f"{WREN} facing west; add Drover ca 4 at 4,9; next; $; {orders}", unseen)


def test_she_is_told_where_the_referee_sends_her_and_can_go_on_from_there(play):
    table = play(f"{WREN}; wall 13,5 to 13,12; move wren to 16,9 low crouch; next")
    seat = Seat(table.folder, "Wren")
    seat.enter("move 2 east")
    assert seat.view().tasks == ["move, low crouch to 16,9", "move 2 hexes to 18,9 0/2, waiting"]
    table.run("next 12 phases")
    assert table.show("wren")["hex"] == (18, 9)


def test_she_cannot_plan_from_the_end_of_a_move_to_a_name(play):
    seat = Seat(play(f"{WREN}; place well 40,9; move wren to well; next").folder, "Wren")
    assert "`stop` it" in seat.preview("move 2 east").lines[0]
    seat.enter("stop move")
    seat.enter("move 2 north")


@pytest.mark.parametrize(
    "edit",
    ["place barn 30,6 to 36,12", "rename barn Ambush", "remove place barn", "place barn no hex"],
)
def test_a_plan_stays_as_it_was_handed_over(twins, edit):
    script = f"{BARN}; door barn west; {WREN} facing west; next; reveal barn; $; next"
    assert "barn" in twins(script, edit)["map"]


@pytest.mark.parametrize("edit", ["rename barn Ambush", "remove place barn"])
def test_an_order_by_an_old_plan_can_be_run_again(play, edit):
    table = play(f"place barn 20,6; {WREN}; reveal barn; {edit}; note x; order wren move to barn")
    table.run("amend 5 note y")
    assert table.show("wren")["tasks"]


@pytest.mark.parametrize("joins", ["set drover side party; next", "next; set drover side party"])
def test_an_ally_is_shown_as_one(play, joins):
    seat = Seat(play(f"{WREN}; add Drover ca 4 at 20,9; {joins}; next").folder, "Wren")
    assert [each.seen_as for each in seat.view().knows] == ["a figure, an ally"]
    assert {figure.side for figure in seat.outlook().figures} == {"party"}


def test_an_ally_who_changes_sides_out_of_sight_is_remembered_as_an_ally(twins):
    ally = "add Drover ca 4 side party at 16,9"
    script = f"{BARN}; {WREN}; {ally}; next; set drover at 22,9; $; next"
    assert "an ally" in twins(script, "set drover side foes")["status"]


@pytest.mark.parametrize(
    "known",
    [NOTHING, "down drover", "reveal drover", "describe drover unknown a drunk", "add Bo at 18,9"],
)
@pytest.mark.parametrize("then", ["next", "order wren move to a; next phase"])
def test_her_mark_outlasts_someone_removed_out_of_sight(twins, known, then):
    seen = f"{BARN}; {WREN} facing east; add Drover ca 4 at 16,9; next; {known}; next"
    lost = f"{seen}; set wren facing west; set drover at 22,9; next"
    assert "last seen at 16,9" in twins(f"{lost}; $; {then}", "remove drover")["status"]


def test_someone_removed_before_her_eyes_leaves_no_mark(play):
    table = play(f"{WREN}; add Drover ca 4 at 16,9; next; remove drover")
    assert Seat(table.folder, "Wren").view().knows == []


def test_an_order_about_someone_removed_can_be_run_again(play):
    lost = f"{WREN} facing east; add Drover at 16,9; next; set wren facing west; remove drover"
    table = play(f"{lost}; note x; order wren move to a")
    table.run("amend 6 note y")
    assert table.show("wren")["tasks"]


@pytest.mark.parametrize(
    "order",
    [
        "order ivo watch a",
        "order ivo study a",
        "order ivo shoot a aim 1",
        "order ivo hide",
        "order ivo hide; order ivo do dig 3",
        "hide ivo",
        "add Bo at 0,9; watch ivo bo",
    ],
)
def test_another_players_order_does_not_show(twins, order):
    stage = (
        f"{WREN}; add Ivo pc ca 4 akm own orders at 12,9 facing east; add Drover ca 4 at 18,9; next"
    )
    twins(f"{stage}; $", order)


@pytest.mark.parametrize(("then", "posture"), [("next", "low crouch"), ("set ivo prone", "prone")])
def test_a_declared_crouch_shows_in_the_end(play, then, posture):
    table = play(f"{WREN}; add Ivo pc ca 4 at 12,9; next; hide ivo; {then}")
    _, ivo = Seat(table.folder, "Wren").outlook().figures
    assert ivo.here.posture == posture


@pytest.mark.parametrize("second_from", ["22,9", "21,6"])
def test_she_cannot_tell_one_unseen_shooter_from_two(twins, second_from):
    gunmen = "add Drover ca 4 akm at 22,9; add Bob ca 4 akm at 22,9; target T at 25,9"
    first = f"{BARN}; add Wren pc ca 4 perception 19 at 19,9; {gunmen}; shoot drover t aim 1 -90"
    script = f"{first}; next 4; set $ at {second_from}; shoot $ t aim 1 -90; next 2"
    assert twins(script, "bob", "drover")["log"].count("gunfire to the east") == 1


@pytest.mark.parametrize("wall", ["5,5 to 12,14", "16,3 to 4,12", "4,4 to 20,11", "13,2 to 13,16"])
@pytest.mark.parametrize("edit", ["wall 200,200 to 203,200", "place bog 200,200 sand"])
def test_an_edit_far_away_redraws_no_wall(twins, wall, edit):
    looked = f"wall {wall} brick; {WREN} facing south; next; set wren facing north; next"
    twins(f"{looked}; $; next", edit)


@pytest.mark.parametrize("feature", ["", "-6 on hearing", "-6 on sight"])
@pytest.mark.parametrize("where", ["40,8 to 42,10", "200,150", "5,5"])
@pytest.mark.parametrize("then", ["reveal yard", "reveal map"])
def test_a_place_with_nothing_to_see_leaves_her_map_alone(twins, feature, where, then):
    stage = f"{WREN}; wall 3,3 to 6,3; place yard 4,4 to 7,7"
    twins(f"{stage}; $; next; {then}", f"place trap {where} {feature}")


def sheet(folder, squares):
    wall = [{"x": 6, "y": 0}, {"x": 6, "y": 10}]
    drawing = {"resolution": {"map_size": {"x": squares, "y": squares}}, "line_of_sight": [wall]}
    (path := folder / f"sheet{squares}.dd2vtt").write_text(json.dumps(drawing))
    return f"import {path}"


def test_an_imported_maps_size_changes_no_route(twins, tmp_path):
    script = "$; light no moon; add Wren pc ca 4 own orders at 3,5; next"
    twins(script, sheet(tmp_path, 10), sheet(tmp_path, 60), "move to 8,5", "move to 8,10")


def test_she_learns_the_edge_of_an_imported_map_by_being_stopped_there(play, tmp_path):
    table = play(f"{sheet(tmp_path, 10)}; add Wren pc ca 4 own orders at 3,10; next")
    table.run("order wren move to 8,10\nnext 5 phases")
    assert "blocked: the edge of the map" in everything(table.folder, "Wren")["log"]
    table.run("order wren move to 8,10\nnext 5 phases")
    assert table.show("wren")["hex"] == (8, 10)
