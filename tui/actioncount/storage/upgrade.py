"""Reading format 1 as format 2. Each file is upgraded in memory as it is read.

A state's upgrade depends on that state alone. So a file's patches can be upgraded by rebuilding
each old state in turn, and they then fit the states of every other file, old or new.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from actioncount.campaign import patch
from actioncount.campaign.patch import Plain

FORMAT = 2

_MISSHAPEN = (LookupError, TypeError, AttributeError, ValueError)
_ROLL_TYPES = {
    "identify": "identification",
    "shot": "shot",
    "burst": "shot",
    "knockout": "knockout",
}
_ROLL_START = re.compile(rb'\{"kind":"([a-z]+)","who":')
_FORMAT_FIELD = re.compile(rb'"format"\s*:\s*(\d+)')
_LEDGER_BYTES = 200
_POSTURE_BY_ENDING = {" to stand": "standing", " to kneel": "kneeling", " to prone": "prone"}


def _leniently(upgrade: Callable[[Any], Any], stored: Any) -> Any:
    """Leave a misshapen record as it is, so that the usual checks can say what is wrong with it."""
    try:
        return upgrade(stored)
    except _MISSHAPEN:
        return stored


def _without(record: Plain, *fields: str) -> Plain:
    return {field: value for field, value in record.items() if field not in fields}


def _roll_type(system: object, kind: str) -> str:
    return "2d10" if system == "target12" else _ROLL_TYPES.get(kind, "percentile")


def _task(task: Plain) -> Plain:
    """Format 1 had one record for every task, and told them apart by which fields were set."""
    if "shot" in task:
        return {"type": "aim", **_without(task, "shot"), **task["shot"]}
    if "hexes" in task:
        goal = {"goal": task["place"]} if "place" in task else {}
        return {"type": "move", **_without(task, "place"), "hexes": int(task["hexes"]), **goal}
    if task.get("reloads"):
        return {"type": "reload", **_without(task, "reloads")}
    if "posture" in task or "braces" in task:
        return {"type": "shift", **task}
    return {"type": "check" if "check" in task else "chore", **task}


def _asked(asked: Plain) -> Plain:
    return asked | {"odds": {"type": "percentile", **asked["odds"]}} if "odds" in asked else asked


def _presence(here: Plain, fallen: set[int]) -> Plain:
    lists = (("tasks", _task), ("asked", _asked))
    new: Plain = {
        field: list(map(upgrade, here[field])) for field, upgrade in lists if field in here
    }
    # Format 1 told a figure of every fall among those whom it had spotted.
    if seen_down := sorted(fallen.intersection(map(int, here.get("knows", ())))):
        new["seen_down"] = seen_down
    return here | new if new else here


def _withheld(by_skill: Plain) -> list[Plain]:
    """Format 1 did not record which results were secret, so all are taken to be."""
    results = []
    for skill, held in by_skill.items():
        results += [{"skill": skill, "text": t, "secret": True} for t in held.get("texts", [""])]
        if "awards" in held:
            results[-1]["awards"] = held["awards"]
    return results


def _wounds(wounds: Plain) -> Plain:
    """Format 1 kept only the total, so that stands as one wound."""
    place = {"place": ", ".join(wounds["places"])} if wounds.get("places") else {}
    taken = [{"damage": wounds.get("damage", 0), **place}]
    return {"taken": taken, **_without(wounds, "damage", "places")}


def _figure(figure: Plain, fallen: set[int]) -> Plain:
    new: Plain = {"withheld": _withheld(figure["withheld"])} if "withheld" in figure else {}
    if "wounds" in figure:
        new["wounds"] = _wounds(figure["wounds"])
    if "here" in figure and (here := _presence(figure["here"], fallen)) is not figure["here"]:
        new["here"] = here
    return figure | new if new else figure


def _scene(scene: Plain) -> Plain:
    if "ranges" not in scene:
        return scene
    return scene | {"ranges": {key: {"hexes": hexes} for key, hexes in scene["ranges"].items()}}


def _defined(tables: Plain) -> Plain:
    """Format 1 read postures off the names of a campaign's own rows."""
    new = {table: {name: dict(row) for name, row in rows.items()} for table, rows in tables.items()}
    for name, row in new.get("action", {}).items():
        for ending, posture in _POSTURE_BY_ENDING.items():
            row |= {"after": posture} if name.endswith(ending) else {}
    for name, row in new.get("size", {}).items():
        row |= {"height": "prone"} if "prone" in name else {}
    return new


def _holder(old: Plain) -> Plain:
    figures = old.get("figures", {})
    fallen = {int(key) for key, figure in figures.items() if figure.get("down")}
    upgrades: dict[str, Callable[[Any], Any]] = {
        "scene": _scene,
        "defined": _defined,
        "figures": lambda some: {
            key: _leniently(lambda figure: _figure(figure, fallen), each)
            for key, each in some.items()
        },
        "party": lambda some: {key: _presence(here, fallen) for key, here in some.items()},
    }
    return old | {key: _leniently(upgrades[key], old[key]) for key in upgrades.keys() & old.keys()}


def state(old: Plain) -> Plain:
    """Upgrade a state, or a paused scene."""
    upgraded: Plain = _leniently(_holder, old)
    return upgraded


def _with_typed_rolls(entry: Plain, system: object) -> Plain:
    def upgrade(event: Plain) -> Plain:
        rolls = [{"type": _roll_type(system, r["kind"]), **r} for r in event.get("rolls", ())]
        return event | {"rolls": rolls} if rolls else event

    events = [_leniently(upgrade, event) for event in entry.get("events", ())]
    return entry | {"events": events} if events else entry


def entries(old: list[Plain], last_state: Plain) -> list[Plain]:
    """Upgrade a run of entries, given the format-1 state that the last of them left."""
    system = last_state.get("system")
    new = [_leniently(lambda entry: _with_typed_rolls(entry, system), entry) for entry in old]
    after, upgraded_after = last_state, state(last_state)
    # Patches that do not fit stay as they are, and undo stops at them as it always did.
    with suppress(*_MISSHAPEN):
        for index in reversed(range(len(new))):
            if patches := new[index].get("patches"):
                after = patch.apply(after, patch.reverse(patches))
                upgraded_before = state(after)
                new[index] = new[index] | {
                    "patches": patch.difference(upgraded_before, upgraded_after)
                }
                upgraded_after = upgraded_before
    return new


def entries_after(first_state: Plain, old: list[Plain]) -> list[Plain]:
    """As `entries`, given the state before them. It stops at one whose patches do not fit."""
    last_state, fitting = first_state, []
    with suppress(*_MISSHAPEN):
        for entry in old:
            last_state = patch.apply(last_state, entry.get("patches", ()))
            fitting.append(entry)
    return entries(fitting, last_state)


def format_of(data: bytes) -> int | None:
    """Read the version from the first bytes of a head or a segment, which need not be whole."""
    found = _FORMAT_FIELD.search(data, 0, _LEDGER_BYTES)
    return int(found[1]) if found else None


def segment_for_skimming(data: bytes, system: str) -> bytes:
    """Type an old segment's rolls, which is all that a search needs, without parsing it.

    No text can pass for the start of a roll, since the quotes inside a JSON string are escaped.
    """

    def typed(start: re.Match[bytes]) -> bytes:
        return b'{"type":"%b",%b' % (_roll_type(system, start[1].decode()).encode(), start[0][1:])

    return _ROLL_START.sub(typed, data)
