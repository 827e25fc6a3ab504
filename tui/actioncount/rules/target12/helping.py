"""Option C: one skill helps another."""

from dataclasses import replace

from actioncount.rules.target12.task import SUCCESSES, Task

TIME_FACTOR = 2

Prospects = tuple[tuple[Task, int], ...]
"""What a task may turn out to be, each with its chance out of 100."""


def modifier_from(outcome: str, bonus: int) -> int:
    if outcome in SUCCESSES:
        return bonus
    return -bonus if outcome == "botch" else -(bonus // 2)


def prospects(helper: Task, bonus: int, main: Task) -> Prospects:
    return tuple(
        (replace(main, modifier=main.modifier + modifier_from(outcome, bonus)), weight)
        for outcome, weight in helper.chances().items()
    )


def overall_chances(helper: Task, bonus: int, main: Task) -> dict[str, float]:
    """Return the main task's chance of each outcome, out of 100, over all the helper's rolls."""
    weighted = dict.fromkeys(main.chances(), 0)
    for helped, weight in prospects(helper, bonus, main):
        for result, chance in helped.chances().items():
            weighted[result] += weight * chance
    return {result: total / 100 for result, total in weighted.items()}
