"""A roster's columns of words, such as a weapon, which only a rule system can read."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple

from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.errors import Refusal

Change = Callable[[Play, Figure], None]


class TextColumn(NamedTuple):
    heading: str
    aliases: Sequence[str]
    write: Callable[[World, Figure], str]
    read: Callable[[Reader], Change]

    def change(self, world: World, cell: str) -> Change:
        reader = Reader(world, re.sub(r"\s*;", ",", cell).strip(","))
        try:
            change = self.read(reader)
        except Unfinished as stop:
            raise Refusal(f"it stops where {stop.wanted} should be.") from None
        if not reader.done:
            raise Refusal(f"'{reader.peek()[:20]}' makes no sense there.")
        return change


def text_columns(world: World) -> Sequence[TextColumn]:
    columns: Sequence[TextColumn] = import_module(
        f"actioncount.commands.{world.state.system}.topics"
    ).TEXT_COLUMNS
    return columns
