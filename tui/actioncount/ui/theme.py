"""The dark and light themes, each for a terminal of 256 colours and for one of 16 or 8."""

from functools import cache
from typing import NamedTuple

from rich.style import Style
from textual.theme import Theme

NAMES = ("dark", "light")


class Look(NamedTuple):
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
def style(look: Look, roles: str) -> Style:
    """Each role is a field of `Colours`, "key", "selected", or a text style such as bold."""
    colours = (_BASIC if look.basic else _FULL)[look.name]
    named = {name: Style.parse(colour) for name, colour in colours._asdict().items()} | {
        "bar": Style(bgcolor=colours.bar),
        "key": Style(color=colours.accent, bgcolor=colours.bar, bold=True),
        "selected": Style(color=colours.accent, reverse=True),
    }
    own = (named.get(role) or Style.parse(role) for role in roles.split())
    whole = Style.chain(Style(color=colours.text, bgcolor=colours.back), *own)
    return whole.without_color if look.no_colour else whole


@cache
def shows_on_a_space(look: Look, roles: str) -> bool:
    own = style(look, roles)
    return bool(own.reverse or own.strike or own.bgcolor != style(look, "").bgcolor)
