"""The demo campaigns, played from the scripts beside this file."""

import re
import time
from collections.abc import Callable
from pathlib import Path

from actioncount import SystemName
from actioncount.campaign.scenes import first_state
from actioncount.errors import Refusal
from actioncount.session import Session
from actioncount.storage import housetables, library

NAMES = {"phoenix": "demo-raid", "target12": "demo-market"}
_PAUSE = "# The demo stops here."
_SEED = 1


def script(system: SystemName, *, whole: bool) -> list[str]:
    text = (Path(__file__).parent / f"{system}.txt").read_text(encoding="utf-8")
    lines = (text if whole else text.partition(_PAUSE)[0]).splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def build(
    folder: Path, system: SystemName, *, whole: bool = False, now: Callable[[], float] = time.time
) -> None:
    with library.creating(folder, first_state(system)) as draft:
        session, lines = Session(draft, _SEED, now), script(system, whole=whole)
        done, remaining = 0, iter(lines)
        while done < len(lines):
            results = session.execute_some(remaining, keep_going=False)
            done += len(results)
            if not results[-1].ok:
                raise Refusal(f"The demo stopped at `{lines[done - 1]}`: {results[-1].text}")


def _give_own_rows(folder: Path, system: SystemName) -> None:
    """The referee's rows come last, as `import --all` would: the script relies on our figures."""
    for table, rows in housetables.read(folder.parent, system).items():
        from actioncount.commands.shared.importing import page_again

        Session(folder).perform(*page_again(table, rows))


def open_or_build(saves: Path, system: SystemName, fresh: bool) -> Path:
    """Return the latest copy of the demo, or a new one. None is ever overwritten."""
    name = NAMES[system]
    copies = [c.folder for c in library.campaigns(saves) if re.fullmatch(rf"{name}(-\d+)?", c.name)]
    if copies and not fresh:
        return copies[0]
    build(folder := saves / library.unused_name(saves, name), system)
    _give_own_rows(folder, system)
    return folder
