"""The pictures in the README and the docs, taken from the running screens."""

import asyncio
import io
import os
import re
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import MONOKAI

from actioncount.report.map.braille import BITS, BLANK
from actioncount.seat import Seat
from actioncount.session import Session
from actioncount.ui.combat.screen import CombatScreen
from actioncount.ui.review.screen import ReviewScreen
from actioncount.ui.seat.screen import SeatScreen
from tests.generated import samples
from tests.support.screens import driving

IMAGES = Path(__file__).parents[2] / "docs" / "images"
_BRAILLE = re.compile("[⠀-⣿]")
_CELL = (12.2, 24.4)
"""A character's size in Rich's pictures."""

# Rich's own template would have the reader's browser fetch a font. At this size a letter of
# DejaVu fills its cell exactly, for viewers that do not stretch text to fit.
_SVG = """<svg xml:space="preserve" viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font: 20.26px "Fira Code", "DejaVu Sans Mono", Menlo, monospace; }}
.{unique_id}-title {{ font: bold 18px sans-serif; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g><!-- braille --></g>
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


def _seat(folder):
    Session(folder).execute("set okafor own orders")
    return SeatScreen(Seat(folder, "Okafor"))


_POINTING = ("f7", "tab", "tab", "tab", "enter", *["up"] * 4, *["left"] * 3, "enter", "tab")
SHOTS = {
    "map": Shot("phoenix", False, _combat, (160, 50), "shoot donovan guard2 aim 3"),
    "pointing": Shot("phoenix", False, _combat, (80, 24), keys=_POINTING),
    "combat": Shot("phoenix", False, _combat, (116, 31), "check don driving easy"),
    "aiming": Shot("phoenix", False, _combat, (80, 24), "shoot donovan guard2 aim 3", ("f8",)),
    "target12": Shot("target12", False, _combat, (80, 24), "check lira deftness hard help actor"),
    "review": Shot("phoenix", False, _review, (160, 44), keys=("up",)),
    "seat": Shot("phoenix", False, _seat, (120, 34), "sneak to 20,9"),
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
        return svg_of(driver)


def _braille_paths(strips):
    """Draw the dots as shapes: few monospaced fonts have braille, and others do not line up."""
    dots = {}
    for y, strip in enumerate(strips):
        cells = ((character, segment.style) for segment in strip for character in segment.text)
        for x, (character, style) in enumerate(cells):
            bits = ord(character) - BLANK if _BRAILLE.match(character) else 0
            for across, down in product(range(2), range(4)):
                if bits & BITS[across][down]:
                    colour = (
                        style.color.get_truecolor(MONOKAI)
                        if style.color
                        else MONOKAI.foreground_color
                    )
                    left, top = (x + across / 2 + 0.25) * _CELL[0], (y + down / 4 + 0.18) * _CELL[1]
                    dots.setdefault(colour.hex, []).append(f"M{left:.0f} {top:.0f}h0")
    return "".join(
        f'<path stroke="{colour}" stroke-width="4" stroke-linecap="round" d="{"".join(steps)}"/>'
        for colour, steps in dots.items()
    )


def svg_of(driver):
    rows = [
        Segment(_BRAILLE.sub(" ", segment.text), segment.style)
        for strip in driver.strips
        for segment in (*strip, Segment.line())
    ]
    width = driver.app.size.width
    console = Console(
        width=width, file=io.StringIO(), record=True, color_system="truecolor", no_color=False
    )
    console.print(Segments(rows), end="")
    template = _SVG.replace("<!-- braille -->", _braille_paths(driver.strips))
    return console.export_svg(
        title="actioncount", theme=MONOKAI, code_format=template, unique_id="t"
    )


if __name__ == "__main__":
    os.environ["TZ"] = "UTC"
    time.tzset()
    IMAGES.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        for name in SHOTS:
            (IMAGES / f"{name}.svg").write_text(asyncio.run(take(name, Path(scratch))), "utf-8")
