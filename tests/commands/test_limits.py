"""Each limit is met exactly and refused just past it, and a crowd costs no more than its size."""

import sys

import pytest

from actioncount import limits
from tests.support.table import Table


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("do josey dig {}", limits.TASK_COST),
        ("move josey {}", limits.TASK_COST),
        ("check don driving +{}", limits.MODIFIER),
        ("check don driving -{}", limits.MODIFIER),
        ("range gate hut {}", limits.HEXES),
        ("wound g1 {}", limits.DAMAGE),
        ("next {}", limits.PHASES_IN_ONE_STEP),
        ("effect don ill -1 for {} impulses", limits.TIMER_IMPULSES),
    ],
)
def test_the_largest_number(raid, line, most):
    assert f"{most:,}" in raid.refused(line.format(most + 1))
    assert raid.session.execute(line.format(most)).ok


@pytest.mark.parametrize(
    ("start", "most"), [("add ", limits.NAME_LENGTH), ("note ", limits.LINE_LENGTH - len("note "))]
)
def test_the_longest_text(phoenix, start, most):
    assert "at most" in phoenix.refused(start + "a" * (most + 1))
    assert phoenix.session.execute(start + "a" * most).ok


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("add Guard x999999999", "1 to 1,000"),
        ("add Guard x995", "at most 1,000"),
        ("move josey 10000 backward", "at most 10,000"),
        ("wait 3651 days", "ten years"),
    ],
)
def test_sums_past_a_limit(raid, line, advice):
    assert advice in raid.refused(line)


@pytest.mark.parametrize(
    ("line", "most", "advice"),
    [
        ("do kit dig {}", limits.TASKS_IN_QUEUE, "`stop`"),
        ("effect kit ill{} -1", limits.EFFECTS_ON_CHARACTER, "`lift`"),
    ],
)
def test_the_longest_list(phoenix, line, most, advice):
    phoenix.run("\n".join(["add Kit ca 4", *(line.format(n + 1) for n in range(most))]))
    assert advice in phoenix.refused(line.format(999))


@pytest.mark.parametrize("system", ["phoenix", "target12"])
def test_next_event_with_nothing_pending(saves, system):
    assert "Nothing is pending" in Table.new(saves / "game", system).refused("next event")


def test_the_longest_wait_is_one_jump(phoenix):
    phoenix.run("add Kit ca 4")
    assert phoenix.run("wait 3650 days")["waited"] == limits.TIMER_IMPULSES / 2


def test_a_wait_that_cannot_jump_stops_and_says_why(raid):
    result = raid.run("stop mara\nnoise josey whisper -99 every phase\nheal g4\nwait 1 hour")
    assert result["clock"] == [31, 1, 1] and "`quiet`" in result["text"]


CROWD_SCRIPT = """
    add Guard x{} green hlt 10 perception 2 at hut
    range gate hut 30
    arm guards akm
    check guards perception
    spot guards kit
    watch guards kit -60
    noise kit whisper every impulse
    noise kit rifle for guards together
    shoot guards kit aim 1 -99
    next 2
    move guards 2 toward gate
    next phase
    effect guards ill -1 for 2 counts
    down guards
    up guards
    wound guards 1200
    next
    wait 1 hour
    next
    heal guards
    scene Roof
    scene Yard
    undo
    redo
    remove guards
"""


def lines_executed(table, line):
    """Count lines of Python, which unlike time is the same on every run."""
    executed = 0

    def trace(*_):
        nonlocal executed
        executed += 1
        return trace

    former = sys.gettrace()
    sys.settrace(trace)
    try:
        table.run(line)
    finally:
        sys.settrace(former)
    return executed


def test_four_times_the_crowd_costs_at_most_about_four_times_the_work(saves, size):
    costs, largest = [], size(160, limits.FIGURES_IN_SCENE - 1)
    for guards in (largest // 4, largest):
        table = Table.new(saves / f"game{guards}", "phoenix")
        table.run("scene Yard\nadd Kit pc ca 4 at gate")
        lines = CROWD_SCRIPT.format(guards).strip().splitlines()
        costs.append([(line, lines_executed(table, line)) for line in lines])
    assert [(line, a, b) for (line, a), (_, b) in zip(*costs, strict=True) if b > 5 * a] == []


def test_a_command_that_would_roll_without_end_is_refused(phoenix):
    phoenix.run("add Crier ca 4 side party at square\nadd Folk x150 ca 4 at square")
    phoenix.run("\n".join(f"effect folks ache{n}x -9" for n in range(100)))
    phoenix.run("noise crier whisper every count")
    assert "over 200,000 modifiers" in phoenix.refused("next 30 phase")
    assert len(phoenix.run("next")["rolls"]) == 150


def test_so_is_too_great_a_volley(phoenix):
    phoenix.run("add Red x150 ca 4 akm side red at west\nadd Blue x150 ca 4 at east")
    phoenix.run("range west east 90\nshoot reds blue1 aim 1 -99")
    assert "over 20,000 rolls" in phoenix.refused("next")


def test_a_return_cannot_overfill_a_scene(phoenix):
    phoenix.run("add Extra x1000\nscene Elsewhere\nadd Kit pc")
    assert "that would make 1,001" in phoenix.refused("scene 1")


def test_a_name_numbered_on_a_return_stays_within_the_limit(phoenix):
    name = "N" * limits.NAME_LENGTH
    phoenix.run(f"add {name}\nscene Elsewhere\nadd {name} pc\nscene 1")
    assert sorted(len(f.name) for f in phoenix.state.figures.values()) == [56, 60]
