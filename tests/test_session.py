import pytest

from actioncount import demo
from actioncount.campaign.deadline import Deadline
from actioncount.campaign.system import system_of
from actioncount.geometry.areas import Area
from actioncount.session import Session
from tests.storage.helpers import commands, contents
from tests.support.table import Table


def test_questions_previews_and_completions_write_nothing(phoenix):
    phoenix.run("add Mara driving 3")
    before = contents(phoenix.folder)
    for line in ("show mara", "odds check mara driving", "help"):
        result = phoenix.session.execute(line)
        assert result.ok and result.entry is None
    assert phoenix.session.preview("remove mara").kind == "outcome"
    assert phoenix.session.complete("show m") == ["show Mara"]
    assert contents(phoenix.folder) == before
    assert phoenix.state == Session(phoenix.folder).world.state


def test_previews_use_up_no_dice(saves):
    rolls = []
    for previews in (0, 3):
        table = Table.new(saves / f"game{previews}", "phoenix")
        table.run("add Mara driving 3")
        for _ in range(previews):
            table.session.preview("check mara driving")
        rolls.append([table.roll("check mara driving")["roll"] for _ in range(4)])
    assert rolls[0] == rolls[1]


def test_refresh_says_whether_another_writer_has_been(phoenix):
    phoenix.run("add Mara")
    assert not phoenix.session.refresh()
    Table(phoenix.folder).run("add Dan")
    assert phoenix.session.refresh()
    assert [figure.name for figure in phoenix.session.world.figures] == ["Mara", "Dan"]


def test_a_batch_stops_at_a_refusal_and_leaves_the_rest_unread(phoenix):
    lines, results = iter(["add Mara", "add Mara", "add Dan"]), []
    while not results or results[-1].ok:
        results += phoenix.session.execute_some(lines, keep_going=False)
    assert [result.ok for result in results] == [True, False]
    assert list(lines) == ["add Dan"]
    assert commands(phoenix.folder) == ["add Mara"]


def test_an_interrupted_batch_is_dropped_whole_and_frees_the_lock(phoenix, monkeypatch):
    def lines():
        yield "add Mara"
        raise KeyboardInterrupt

    monkeypatch.setattr("actioncount.session._BATCH_SECONDS", float("inf"))
    with pytest.raises(KeyboardInterrupt):
        phoenix.session.execute_some(lines())
    assert not phoenix.state.figures
    Table(phoenix.folder).run("add Dan")
    assert commands(phoenix.folder) == ["add Dan"]


@pytest.mark.parametrize("change", ["set mara no ca", "set mara npc"])
def test_returning_to_a_scene_with_a_changed_party_saves_what_will_open(phoenix, change):
    phoenix.run(f"""
        add Mara pc ca 4 gun combat 3
        add Guard ca 4
        arm mara akm
        shoot mara guard aim 5 range 10
        scene Roof
        {change}
    """)
    result = phoenix.session.execute("scene Scene 1")
    assert result.ok and Session(phoenix.folder).world.scene.name == "Scene 1"


def test_a_step_worked_out_ahead_is_the_step_that_would_have_been_taken(saves):
    logs = []
    for name in ("plain", "ahead"):
        demo.build(saves / name, "phoenix")
        table = Table(saves / name)
        for line in ["next", "next", "check josey stealth", "undo", "next"] * 6:
            if name == "ahead":
                before = contents(table.folder)
                table.session.work_ahead("next", Deadline())
                assert contents(table.folder) == before
            table.run(line)
        logs.append([(entry.events, entry.patches) for entry in table.session.store.head.entries])
    assert logs[0] == logs[1]


def test_a_step_worked_out_ahead_is_dropped_if_someone_else_has_saved(phoenix):
    phoenix.run("add Mara pc ca 4")
    assert phoenix.session.work_ahead("next", Deadline()).scene.clock == [1, 2, 1]
    Table(phoenix.folder).run("do mara pick lock 3")
    assert phoenix.run("next")["clock"] == [1, 2, 1]
    assert phoenix.show("mara")["tasks"][0]["paid"] == 1


def test_a_map_worked_out_ahead_can_be_drawn_before_it_is_saved(phoenix):
    before = contents(phoenix.folder)
    world = phoenix.session.work_ahead("wall 5,0 to 5,9", Deadline())
    assert system_of(world).chart(world).strokes(Area((0, 0), (9, 9)))
    assert contents(phoenix.folder) == before


def test_an_amendment_gives_way_in_the_middle_of_a_command(phoenix):
    phoenix.run("add Mara pc ca 4 at 3,3")
    line = f"amend {phoenix.session.execute('move mara to 9,3').entry.seq} move mara to 40,30"
    assert phoenix.session.preview(line).kind == "odds"
    assert phoenix.session.preview(line, Deadline(-1)).kind == "slow"
    assert phoenix.session.work_ahead(line, Deadline(-1)) is None
