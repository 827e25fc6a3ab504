"""Option C: one skill helps another."""

from dataclasses import replace

from actioncount.rules.target12.task import SUCCESSES, Task

TIME_FACTOR = 2


def modifier_from(outcome: str, bonus: int) -> int:
    if outcome in SUCCESSES:
        return bonus
    return -bonus if outcome == "botch" else -(bonus // 2)


def overall_chances(helper: Task, bonus: int, main: Task) -> dict[str, float]:
    """Return the main task's chance of each outcome, out of 100, over all the helper's rolls."""
    weighted = dict.fromkeys(main.chances(), 0)
    for outcome, weight in helper.chances().items():
        helped = replace(main, modifier=main.modifier + modifier_from(outcome, bonus))
        for result, chance in helped.chances().items():
            weighted[result] += weight * chance
    return {result: total / 100 for result, total in weighted.items()}
