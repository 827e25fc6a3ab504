"""The dark and light themes, each for a terminal of 256 colours and for one of 16 or 8."""

from functools import cache
from typing import NamedTuple

from msgspec import Struct
from rich.style import Style
from textual.theme import Theme

NAMES = ("dark", "light")


class Look(Struct, frozen=True):
    name: str
    basic: bool
    """The terminal has only 16 or 8 colours."""
    no_colour: bool


class Colours(NamedTuple):
    back: str
    bar: str
    text: str
    dim: str
    rule: str
    accent: str
    party: str
    good: str
    bad: str
    secret: str


# Every colour is one of the standard 256, whose escape codes are short.
_FULL = {
    "dark": Colours(
        back="#1c1c1c",
        bar="#303030",
        text="#dadada",
        dim="#949494",
        rule="#585858",
        accent="#ffaf5f",
        party="#87d7ff",
        good="#87d787",
        bad="#ff8787",
        secret="#d7afff",
    ),
    "light": Colours(
        back="#ffffff",
        bar="#e4e4e4",
        text="#262626",
        dim="#626262",
        rule="#b2b2b2",
        accent="#af5f00",
        party="#005faf",
        good="#005f00",
        bad="#af0000",
        secret="#8700af",
    ),
}

# Rounded to the nearest of 16 colours, several of those above are the same grey. These are chosen
# by name, and differ in hue where they can, because an 8-colour terminal has no bright ones.
_BASIC = {
    "dark": Colours(
        back="black",
        bar="blue",
        text="white",
        dim="bright_blue",
        rule="bright_black",
        accent="bright_yellow",
        party="bright_cyan",
        good="bright_green",
        bad="bright_red",
        secret="bright_magenta",
    ),
    # Green and cyan can't be read on white, so they go behind the text.
    "light": Colours(
        back="bright_white",
        bar="white",
        text="black",
        dim="bright_black",
        rule="cyan",
        accent="blue",
        party="black on bright_cyan",
        good="black on bright_green",
        bad="red",
        secret="magenta",
    ),
}


# The map's own roles. The shades, which go behind its signs, are too strong in 16 colours, where
# the signs alone tell of light, sight and exposure.
_MAP_ROLES = ("ground", "brush", "water", "timber", "glow", "risk", "clear", "friend", "foe")
_MAP_SHADES = ("lit", "shadow", "seen", "low-risk", "some-risk", "high-risk")
_MAP_COLOURS = {
    ("dark", False): "#585858 #5f875f #5fafd7 #d7af87 #afaf5f #d7afaf #87d787 #87d7ff #ff8787",
    ("light", False): "#b2b2b2 #5f875f #0087af #875f00 #af8700 #875f5f #008700 #005faf #af0000",
    ("dark", True): "bright_blue green cyan yellow yellow red bright_green bright_cyan bright_red",
    ("light", True): "bright_black bright_black blue magenta black red blue blue red",
}
_SHADE_COLOURS = {
    "dark": "#3a3a3a #080808 #303030 #303030 #5f0000 #870000",
    "light": "#ffffd7 #dadada #d7ffd7 #ffffd7 #ffd7af #ffafaf",
}


def _map_styles(look: Look, colours: Colours) -> dict[str, Style]:
    inks = zip(_MAP_ROLES, _MAP_COLOURS[look.name, look.basic].split(), strict=True)
    shades = zip(_MAP_SHADES, _SHADE_COLOURS[look.name].split(), strict=True)
    token = Style(bgcolor=colours.back, reverse=True, bold=True)
    return {
        **{role: Style(color=colour) for role, colour in inks},
        **{role: Style(bgcolor=None if look.basic else colour) for role, colour in shades},
        # With no colours to recede in, the open ground's dots would be as bold as a fence's.
        **({"ground": Style(dim=True)} if look.no_colour else {}),
        "faint": Style(dim=look.no_colour or None),
        "neutral": Style(color=colours.secret, italic=True),
        "token": token,
        "chosen": token
        + Style(color=colours.text if look.basic else colours.accent, underline=True),
    }


def textual_theme(name: str, basic: bool) -> Theme:
    """Return the colours for what Textual draws itself: fields and the borders of panels."""
    colours = (_BASIC if basic else _FULL)[name]
    prefix = "ansi_" if basic else ""
    return Theme(
        name,
        primary=prefix + colours.accent,
        foreground=prefix + colours.text,
        background=prefix + colours.back,
        surface=prefix + colours.back,
        panel=prefix + colours.bar,
        dark=name == "dark",
        ansi=basic,
        variables={
            "text-muted": prefix + colours.dim,
            "ansi-background": prefix + colours.back,
            "ansi-foreground": prefix + colours.text,
        },
    )


@cache
def _named(look: Look) -> dict[str, Style]:
    colours = (_BASIC if look.basic else _FULL)[look.name]
    return {name: Style.parse(colour) for name, colour in colours._asdict().items()} | {
        **_map_styles(look, colours),
        "bar": Style(bgcolor=colours.bar),
        "key": Style(color=colours.accent, bgcolor=colours.bar, bold=True),
        "selected": Style(color=colours.accent, reverse=True),
    }


@cache
def style(look: Look, roles: str) -> Style:
    """Each role is a field of `Colours`, another of `_named`, or a text style such as bold."""
    colours, named = (_BASIC if look.basic else _FULL)[look.name], _named(look)
    own = (named[role] if role in named else Style.parse(role) for role in roles.split())
    whole = Style.chain(Style(color=colours.text, bgcolor=colours.back), *own)
    return whole.without_color if look.no_colour else whole


@cache
def spaces_match(look: Look, roles: str, other_roles: str) -> bool:
    """Say whether a space looks the same in both."""
    both = style(look, roles), style(look, other_roles)
    is_marked = any(each.reverse or each.strike or each.underline for each in both)
    return not is_marked and both[0].bgcolor == both[1].bgcolor
