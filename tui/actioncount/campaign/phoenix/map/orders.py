"""The lines that are offered when the referee points at a figure, and then at a hex or a target."""

from actioncount.campaign.chart import Order, Style
from actioncount.campaign.phoenix.kit import gear, weapons
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.geometry import hexes
from actioncount.geometry.hexes import Hex
from actioncount.rules.phoenix.armoury import GRENADE, LAUNCHER
from actioncount.rules.phoenix.catalog import ACTION
from actioncount.rules.phoenix.postures import height_of
from actioncount.text import quoted

_THROWING_AIM = 4
_SHORT_AIMS = (1, 2, 3, 4, 6)
_DEEDS: dict[Style | None, tuple[str, ...]] = {
    "door": ("open", "kick"),
    "open door": ("shut",),
    "locked door": ("kick",),
}


def _throw(world: World, figure: Figure, where: str) -> list[Order]:
    """Offer the first grenade carried that has a fuse of its own, if there is one."""
    for name in gear.grenades(world, figure):
        if world.book[GRENADE][name].cells["fuse"]:
            line = f"throw {quoted(figure.name)} {name} at {where} aim {_THROWING_AIM}"
            return [Order("throw", line)]
    return []


def on_ground(world: World, figure: Figure, at: Hex) -> list[Order]:
    who, where = quoted(figure.name), hexes.text(at)
    attacks = _throw(world, figure, where)
    if figure.arms and figure.arms.weapon in world.book[LAUNCHER]:
        attacks.append(Order("fire", f"shoot {who} {where} aim {_THROWING_AIM}"))
    return [
        Order("move", f"move {who} to {where}"),
        Order("sneak", f"sneak {who} to {where}"),
        Order("safest", f"sneak {who} to {where} safest"),
        Order("crawl", f"sneak {who} to {where} belly crawl"),
        *attacks,
        Order("patrol", f"patrol {who} {where}"),
        Order("face", f"turn {who} toward {where}"),
        Order("range", f"range {who} {where}"),
    ]


def on_the_spot(world: World, figure: Figure) -> list[Order]:
    who, height = quoted(figure.name), height_of(world.book, figure.here.posture)
    orders = [Order("stop", f"stop {who}")] if figure.here.tasks or figure.here.attempt else []
    orders.append(Order("hide", f"hide {who}"))
    shifts = (row for row in world.book[ACTION] if row.cells["before"] == height)
    orders += [Order(row.cells["after"], f"do {who} {row.name}") for row in shifts]
    if figure.arms and weapons.model(world, figure.arms.weapon).capacity:
        orders.append(Order("reload", f"reload {who}"))
    return orders + [Order(arms.weapon, f"draw {who} {arms.weapon}") for arms in figure.stowed[:3]]


def on_door(figure: Figure, at: Hex, door: Style | None) -> list[Order]:
    who = quoted(figure.name)
    return [Order(deed, f"{deed} {who} {hexes.text(at)}") for deed in _DEEDS.get(door, ())]


def _shots(world: World, figure: Figure, whom: str) -> list[Order]:
    if not figure.arms:
        return []
    who, weapon = quoted(figure.name), weapons.model(world, figure.arms.weapon)
    longest = int(max(weapon.aim_times, default=0))
    aims = [*(aim for aim in _SHORT_AIMS if aim < longest), longest] if longest else []
    orders = [
        Order(f"{aim}" if aim > 1 else "shoot, aim 1", f"shoot {who} {whom} aim {aim}")
        for aim in aims
    ]
    if weapon.burst_rounds:
        orders.append(Order("burst", f"burst {who} {whom} aim 2"))
    return orders


def on_figure(world: World, figure: Figure, other: Figure) -> list[Order]:
    who, whom = quoted(figure.name), quoted(other.name)
    own, at = figure.here.hex, other.here.hex
    can_stab = own and at and hexes.distance(own, at) <= 1 and weapons.knives_of(world, figure)
    return [
        *([Order("stab", f"stab {who} {whom}")] if can_stab else []),
        *_shots(world, figure, whom),
        *_throw(world, figure, whom),
        *(Order(verb, f"{verb} {who} {whom}") for verb in ("spot", "watch", "study")),
        Order("go to", f"move {who} toward {whom}"),
        Order("face", f"turn {who} toward {whom}"),
        Order("range", f"range {who} {whom}"),
    ]
