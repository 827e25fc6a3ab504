"""A line about each campaign in the saves folder."""

import time
from pathlib import Path
from typing import NamedTuple

from actioncount.campaign.entry import time_text
from actioncount.campaign.patch import from_plain
from actioncount.campaign.ruleset import ruleset_named
from actioncount.errors import SaveError
from actioncount.storage import library
from actioncount.storage.faults import NotDamage
from actioncount.storage.store import Store


class Summary(NamedTuple):
    name: str
    path: Path
    saved: str
    system: str | None = None
    scene: str | None = None
    clock: list[int] | None = None
    entries: int | None = None
    problem: str | None = None
    fault: str | None = None
    """The problem in a word or two."""

    def cells(self) -> tuple[str, str, str, str]:
        if self.system is None or self.clock is None:
            return self.name, self.fault or "", "", self.saved
        where = f"{self.scene}, {time_text(self.clock)}"
        return self.name, ruleset_named(self.system).title, where, self.saved


def _summary(listed: library.Listed) -> Summary:
    known = (
        listed.name,
        listed.folder,
        time.strftime("%Y-%m-%d %H:%M", time.localtime(listed.saved)),
    )
    try:
        store = Store(listed.folder)
    except SaveError as error:
        fault = error.label if isinstance(error, NotDamage) else "can't be opened"
        return Summary(*known, problem=str(error), fault=fault)
    state = from_plain(store.head.state)  # Opening the store has checked it.
    return Summary(*known, state.system, state.scene.name, state.scene.clock, store.seq)


def summaries(saves: Path) -> list[Summary]:
    return [_summary(listed) for listed in library.campaigns(saves)]
