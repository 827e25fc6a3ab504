"""What holds for any sequence of commands."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.lines import Lines
from tests.support.stage import set_stage
from tests.support.table import Table


@pytest.fixture
def new(tmp_path_factory):
    return lambda system: Table.new(tmp_path_factory.mktemp("saves") / "game", system)


@pytest.mark.parametrize("system", ["phoenix", "target12"])
@settings(max_examples=10)
@given(seeds=st.lists(st.integers(0, 10**6), min_size=15, max_size=40, unique=True))
def test_undo_and_redo_retrace_every_state_across_restarts(new, system, seeds):
    table = new(system)
    set_stage(table, system)
    states = [table.state]
    for seed in seeds:
        lines = Lines(system, Random(seed))
        if table.session.execute(lines.sound() if seed % 8 else lines.definition()).entry:
            assert Table(table.folder).state == table.state
            states.append(table.state)
    table = Table(table.folder)
    for state in reversed(states[:-1]):
        table.run("undo")
        assert table.state == state
    table = Table(table.folder, seed=2)
    for state in states[1:]:
        table.run("redo")
        assert table.state == state
    assert "nothing to redo" in table.refused("redo")


@settings(max_examples=30)
@given(
    actions=st.integers(1, 24),
    other=st.integers(1, 24),
    start=st.integers(1, 24),
    costs=st.lists(st.integers(1, 9), min_size=1, max_size=3),
    change=st.sampled_from(["add Late ca 24", "down other", "remove other", "set other ca 1"]),
)
def test_a_task_ends_when_it_was_said_to(new, actions, other, start, costs, change):
    table = new("phoenix")
    table.run(f"add Kit ca {actions}\nadd Other ca {other}\nnext {start}")
    promised = [table.run(f"do kit dig {cost}")["ends"] for cost in costs]
    table.run(change)
    events = table.session.execute("next 29 phases").entry.events
    assert [event.at for event in events if "finishes" in event.text] == promised


TIMERS = st.one_of(
    st.builds("do {} dig {}".format, st.sampled_from(["kit", "lou"]), st.integers(1, 400)),
    st.builds(
        "effect {} ill -1 for {} {}".format,
        st.sampled_from(["kit", "lou"]),
        st.integers(1, 400),
        st.sampled_from(["counts", "impulses"]),
    ),
    st.builds(
        "wound {} {}".format, st.sampled_from(["kit", "lou"]), st.sampled_from([9, 70, 1500])
    ),
    st.builds("next {}".format, st.integers(1, 9)),
    st.sampled_from(
        [
            "shoot kit lou aim 70",
            "burst kit lou aim 1 -99",
            "move lou 90 to gate",
            "move kit 25 toward hut belly crawl",
            "move lou 200 away from kit",
            "move kit 70",
            "watch lou kit",
            "noise kit shout every phase",
            "aid kit",
        ]
    ),
)


@settings(max_examples=30)
@given(actions=st.integers(1, 9), lines=st.lists(TIMERS, max_size=5), impulses=st.integers(1, 500))
@example(
    actions=7,
    lines=["effect kit ill -1 for 300 counts", "do lou dig 200", "do kit dig 90"],
    impulses=400,
)
@example(
    actions=2,
    lines=["wound lou 1500", "effect kit ill -1 for 99 impulses", "shoot kit lou aim 70"],
    impulses=500,
)
def test_waiting_ends_in_the_same_state_as_stepping(new, actions, lines, impulses):
    waiting, stepping = new("phoenix"), new("phoenix")
    for table in (waiting, stepping):
        table.run(f"add Kit pc ca {actions} wil 10 hlt 10 at gate\narm kit uzi")
        table.run("add Lou ca 3 wil 10 hlt 10 at hut\nrange gate hut 30")
        for line in lines:
            table.session.execute(line)
    waited = [
        event
        for _ in range(3)
        for event in waiting.session.execute(f"wait {impulses} impulses").entry.events
        if event.kind != "clock"
    ]
    goal, stepped = waiting.state.scene.clock, []
    while (now := stepping.state.scene.clock) < goal:
        phases = min(goal[0] - now[0], 30)
        line = f"next {phases} phases" if phases else "next"
        stepped += stepping.session.execute(line).entry.events
    assert stepping.state == replace(waiting.state, waited=0)
    assert stepped == waited
