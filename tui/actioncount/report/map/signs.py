"""The signs of the map. Each has a shape of its own, so that colour only adds to it."""

from typing import NamedTuple

from actioncount.campaign.chart import Look, Marker, Style

Sign = tuple[str, str]
"""A character, and its role in the theme."""


class Pen(NamedTuple):
    """How a line is drawn in braille dots."""

    role: str
    dashes: str = "-"
    """Repeated along the line; a space is a gap."""
    is_thick: bool = False


PENS: dict[Style, Pen] = {
    "fence": Pen("dim", "- "),
    "low wall": Pen("timber"),
    "window": Pen("water"),
    "door": Pen("timber"),
    "locked door": Pen("timber"),
    "wall": Pen("", is_thick=True),
}
"""Where two share a cell, the later gives it its colour."""
CLEAR_LINE, BLOCKED_LINE = Pen("clear"), Pen("bad", "--  ")
OUTLINE = Pen("accent bold", is_thick=True)

DOORS: dict[Style, Sign] = {
    "door": ("■", "timber"),
    "open door": ("□", "timber"),
    "locked door": ("#", "timber bold"),
}
WINDOW_ACROSS, WINDOW_DOWN = ("═", "water"), ("║", "water")
LAMP = ("☼", "accent bold")
STEP, ROUTE_END, NAMED_HEX = "•", "×", "◆"
BLOCKED = ("✗", "bad bold")
DOWN, CROWD = "✖", "+"
HEIGHTS = {"kneeling": ",", "prone": "_"}
_ARROWS = "↑↗→↘↓↙←↖"

OPEN_GROUND = ("·", "ground")
IN_SIGHT = ("∘", "clear")
_SURFACES = {
    "brush": ('"', "brush"),
    "water": ("~", "water"),
    "slope": ("/", "timber"),
    "other": ("%", "timber"),
    "plot": ("-", "ground"),
}
THICK_GROUND = ("brush", "water")
"""The roles of signs that are drawn twice to a hex where there is room."""
_RISKS = (("risk faint", "low-risk"), ("risk", "some-risk"), ("risk bold", "high-risk"))
"""The role and the shade for each third of the chances."""

KEY = (
    ("J→ g2↓", "a figure and its facing; the party is in capitals"),
    ("J, J_ J✖", "kneeling or crouched; prone; down"),
    ("g2+3", "with three more, too close to label"),
    ("• • ×", "a queued route, and its end"),
    ("⠶⠶ ⠒⠒ ⠂⠂", "a wall; a low wall; a fence"),
    ("■ □ # ═", "a door shut, open and locked; a window"),
    ('" ~ / %', "brush; water; a slope; other hard going"),
    ("^ § -", "high ground; smoke; a small place with nothing else to show"),
    ("☼ :", "a lamp; better light than the scene's; worse light is blank"),
)


def ground(look: Look, usual_darkness: int) -> tuple[Sign, str]:
    """Return a hex's sign, and the role of the shade behind it."""
    darker = look.darkness - usual_darkness
    shade = "shadow" if darker > 0 else "lit" if darker else ""
    if look.is_veiled:
        return ("§", "dim"), shade
    if look.surface in _SURFACES and not (look.is_high and look.surface == "plot"):
        return _SURFACES[look.surface], shade
    if look.is_high:
        return ("^", "timber"), shade
    return {"shadow": (" ", "ground"), "lit": (":", "glow"), "": OPEN_GROUND}[shade], shade


def exposure(chance: float) -> tuple[Sign, str]:
    """Return the sign, which counts whole tenths, and the shade for a chance of being seen."""
    sign = "!" if chance >= 1 else str(int(chance * 10))
    role, shade = _RISKS[min(int(chance * len(_RISKS)), len(_RISKS) - 1)]
    return (sign, role), shade


def arrow(marker: Marker) -> str:
    facing = marker.figure.here.facing
    return "" if facing is None else _ARROWS[round(facing / 45) % len(_ARROWS)]
