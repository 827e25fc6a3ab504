"""The dark and light themes. Every colour is one of the standard 256, which keeps frames small."""

from functools import cache
from typing import NamedTuple

from rich.style import Style
from textual.theme import Theme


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


COLOURS = {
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


def textual_theme(name: str) -> Theme:
    colours = COLOURS[name]
    return Theme(
        name,
        primary=colours.accent,
        foreground=colours.text,
        background=colours.back,
        surface=colours.back,
        panel=colours.bar,
        dark=name == "dark",
        variables={"text-muted": colours.dim},
    )


@cache
def style(theme: str, roles: str, no_colour: bool) -> Style:
    """Roles are a colour's name, one of those below, or a text style such as bold."""
    colours = COLOURS[theme]
    named = {name: Style(color=colour) for name, colour in colours._asdict().items()} | {
        "bar": Style(bgcolor=colours.bar),
        "key": Style(color=colours.accent, bgcolor=colours.bar, bold=True),
        "selected": Style(color=colours.accent, reverse=True),
    }
    own = (named.get(role) or Style.parse(role) for role in roles.split())
    whole = Style.chain(Style(color=colours.text, bgcolor=colours.back), *own)
    return whole.without_color if no_colour else whole
