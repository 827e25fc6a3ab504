"""The lines that are offered when the referee points at a figure, and then at a hex or a target."""

from actioncount.campaign.chart import Order, Style
from actioncount.campaign.phoenix.fire import weapons
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.catalog import ACTION
from actioncount.rules.phoenix.postures import height_of
from actioncount.text import quoted

_SHORT_AIMS = (1, 2, 3, 4, 6)
_DEEDS: dict[Style | None, tuple[str, ...]] = {
    "door": ("open", "kick"),
    "open door": ("shut",),
    "locked door": ("kick",),
}


def on_ground(figure: Figure, at: Hex) -> list[Order]:
    who, where = quoted(figure.name), hexes.text(at)
    return [
        Order("move", f"move {who} to {where}"),
        Order("sneak", f"sneak {who} to {where}"),
        Order("safest", f"sneak {who} to {where} safest"),
        Order("crawl", f"sneak {who} to {where} belly crawl"),
        Order("patrol", f"patrol {who} {where}"),
        Order("face", f"turn {who} toward {where}"),
        Order("range", f"range {who} {where}"),
    ]


def on_the_spot(world: World, figure: Figure) -> list[Order]:
    who, height = quoted(figure.name), height_of(world.book, figure.here.posture)
    shifts = (row for row in world.book[ACTION] if row.cells["before"] == height)
    return [
        *[Order("stop", f"stop {who}")] * bool(figure.here.tasks or figure.here.attempt),
        Order("hide", f"hide {who}"),
        *(Order(row.cells["after"], f"do {who} {row.name}") for row in shifts),
        *[Order("reload", f"reload {who}")] * bool(figure.arms),
    ]


def on_door(figure: Figure, at: Hex, door: Style | None) -> list[Order]:
    who = quoted(figure.name)
    return [Order(deed, f"{deed} {who} {hexes.text(at)}") for deed in _DEEDS.get(door, ())]


def on_figure(world: World, figure: Figure, other: Figure) -> list[Order]:
    who, whom = quoted(figure.name), quoted(other.name)
    longest = int(max(weapons.armament(world, figure)[1].aim_times)) if figure.arms else 0
    aims = [aim for aim in _SHORT_AIMS if aim < longest] + [longest] * bool(longest)
    return [
        *(
            Order(f"{aim}" if aim > 1 else "shoot, aim 1", f"shoot {who} {whom} aim {aim}")
            for aim in aims
        ),
        *(Order(verb, f"{verb} {who} {whom}") for verb in ("spot", "watch", "study")),
        Order("go to", f"move {who} toward {whom}"),
        Order("face", f"turn {who} toward {whom}"),
        Order("range", f"range {who} {whom}"),
    ]
