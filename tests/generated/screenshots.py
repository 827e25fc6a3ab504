"""The pictures in the README and the docs, taken from the running screens."""

import asyncio
import io
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import MONOKAI

from actioncount.seat import Seat
from actioncount.session import Session
from actioncount.ui.combat.screen import CombatScreen
from actioncount.ui.review.screen import ReviewScreen
from actioncount.ui.seat.screen import SeatScreen
from tests.generated import samples
from tests.support.screens import driving

IMAGES = Path(__file__).parents[2] / "docs" / "images"

# Rich's own template would have the reader's browser fetch a font.
_SVG = """<svg xml:space="preserve" viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font: {char_height}px "Fira Code", "DejaVu Sans Mono", Menlo, monospace; }}
.{unique_id}-title {{ font: bold 18px sans-serif; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g></g>
</svg>
"""


class Shot(NamedTuple):
    system: str
    whole: bool
    screen: object
    size: tuple
    typed: str = ""
    keys: tuple = ()


def _combat(folder):
    return CombatScreen(Session(folder))


def _review(folder):
    return ReviewScreen(Session(folder))


SHOTS = {
    "combat": Shot("phoenix", False, _combat, (116, 31), "check don driving easy"),
    "aiming": Shot("phoenix", False, _combat, (80, 24), "shoot mara guard2 aim 3", ("f8",)),
    "target12": Shot("target12", False, _combat, (80, 24), "check lira deftness hard help actor"),
    "review": Shot("phoenix", False, _review, (130, 34), keys=("up",)),
    "seat": Shot("phoenix", False, lambda folder: SeatScreen(Seat(folder, "Mara")), (80, 24)),
}


async def take(name, scratch):
    shot = SHOTS[name]
    folder = samples.build(
        scratch / name / samples.SAMPLES[shot.system].replace("sample", "demo"),
        shot.system,
        shot.whole,
    )
    async with driving(shot.screen(folder), shot.size) as driver:
        if shot.typed:
            await driver.type(shot.typed)
        await driver.press(*shot.keys)
        rows = [segment for strip in driver.strips for segment in (*strip, Segment.line())]
    console = Console(width=shot.size[0], file=io.StringIO(), record=True, color_system="truecolor")
    console.print(Segments(rows), end="")
    return console.export_svg(title="actioncount", theme=MONOKAI, code_format=_SVG, unique_id="t")


if __name__ == "__main__":
    os.environ["TZ"] = "UTC"
    time.tzset()
    IMAGES.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        for name in SHOTS:
            (IMAGES / f"{name}.svg").write_text(asyncio.run(take(name, Path(scratch))), "utf-8")
