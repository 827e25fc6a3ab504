"""Before-and-after differences between two states, so that undo never reruns a rule."""

from collections.abc import Iterable
from typing import Any

import msgspec

from actioncount.campaign.state import State

Plain = dict[str, Any]
"""A state as JSON holds it."""
Path = list[str | int]
Patch = tuple[Path, Any, Any]
"""Where, the value before and the value after. None is an absent key: a state holds no nulls."""


def to_plain(state: State) -> Plain:
    plain: Plain = msgspec.to_builtins(state, str_keys=True)
    return plain


def from_plain(plain: Plain) -> State:
    state = msgspec.convert(plain, State, str_keys=True)
    # Keep the order in which figures were added, even after a removal has been undone.
    state.figures = dict(sorted(state.figures.items()))
    return state


def difference(before: Plain, after: Plain) -> list[Patch]:
    patches: list[Patch] = []
    _compare([], before, after, patches)
    return patches


def _compare(path: Path, before: Any, after: Any, patches: list[Patch]) -> None:
    if isinstance(before, dict) and isinstance(after, dict):
        for key, old in before.items():
            if old != (new := after.get(key)):
                _compare([*path, key], old, new, patches)
        patches += [([*path, key], None, new) for key, new in after.items() if key not in before]
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            if old != new:
                _compare([*path, index], old, new, patches)
    else:
        patches.append((path, before, after))


def reverse(patches: Iterable[Patch]) -> list[Patch]:
    return [(path, after, before) for path, before, after in patches]


def apply(plain: Plain, patches: Iterable[Patch]) -> Plain:
    """Return the patched state. It shares what did not change with `plain`, which is left alone."""
    root = dict(plain)
    copied = {id(root): root}
    for path, _, value in patches:
        node: Any = root
        for key in path[:-1]:
            if id(node[key]) not in copied:
                node[key] = node[key].copy()
                copied[id(node[key])] = node[key]
            node = node[key]
        if value is None:
            node.pop(path[-1], None)  # A hand-typed default was dropped when the state was read.
        else:
            node[path[-1]] = value
    return root
