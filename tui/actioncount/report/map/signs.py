"""The signs of the map. Each has a shape of its own, so that colour only adds to it."""

from msgspec import Struct

from actioncount.campaign.chart import Look, Marker, Style

Sign = tuple[str, str]
"""A character, and its role in the theme."""


class Pen(Struct, frozen=True):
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
POINTED = "accent bold"
"""The role of the cursor, and of what a half-typed line would add."""
OUTLINE = Pen(POINTED, is_thick=True)

DOORS: dict[Style, Sign] = {
    "door": ("■", "timber"),
    "open door": ("□", "timber"),
    "locked door": ("#", "timber bold"),
}
WINDOW_ACROSS, WINDOW_DOWN = ("═", "water"), ("║", "water")
LAMP = ("☼", "accent bold")
STEP, ROUTE_END, NAMED_HEX = "•", "×", "◆"
BLOCKED = ("✗", "bad bold")
CHARGE = ("✱", "bad bold")
SOUND = ("♪", "accent bold")
LAST_SEEN = "?"
RISK = ("!", "bad bold")
DOWN, CROWD = "✖", "+"
HEIGHTS = {"kneeling": ",", "prone": "_"}
_ARROWS = "↑↗→↘↓↙←↖"

OPEN_GROUND = ("·", "ground")
_REMEMBERED = (".", "ground")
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

_KEY_TO_THE_GROUND = (
    ("⠶⠶ ⠒⠒ ⠂⠂", "a wall; a low wall; a fence"),
    ("■ □ # ═", "a door shut, open and locked; a window"),
    ("✱", "a grenade or a charge, with its fuse running"),
    ('" ~ / %', "brush; water; a slope; other hard going"),
)
KEY = (
    ("J→ g2↓", "a figure and its facing; the party is in capitals"),
    ("J, J_ J✖", "kneeling or crouched; prone; down"),
    ("g2+3", "with three more, too close to label"),
    ("• • ×", "a queued route, and its end; as it is typed, ! is where it risks most"),
    *_KEY_TO_THE_GROUND,
    ("^ § -", "high ground; smoke; a small place with nothing else to show"),
    ("☼ :", "a lamp; better light than the scene's; worse light is blank"),
)


PLAYERS_KEY = (
    ("M→ a↓", "one of the party, in capitals; a contact, by its letter; which way each faces"),
    ("a, a_ a✖", "kneeling or crouched; prone; down"),
    ("a? ♪", "where someone was last seen; the direction of a sound"),
    ("∘ .", "ground in sight; ground seen before; the rest is blank"),
    ("• • ×", "your route, and its end"),
    *_KEY_TO_THE_GROUND,
    ("^ § ☼ :", "high ground; smoke; a lamp; better light than the scene's"),
)


def ground(look: Look, usual_darkness: int) -> tuple[Sign, str]:
    """Return a hex's sign, and the role of the shade behind it."""
    sign, shade = _by_light_and_surface(look, usual_darkness)
    is_bare = sign[1] == "ground"
    if look.known == "never":
        return (" ", "ground"), ""
    if look.known == "before":
        return _REMEMBERED if is_bare else (sign[0], "ground"), ""
    if look.known == "now":
        return (IN_SIGHT[0], "ground") if is_bare else sign, "lit" if shade == "lit" else "seen"
    return sign, shade


def _by_light_and_surface(look: Look, usual_darkness: int) -> tuple[Sign, str]:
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
