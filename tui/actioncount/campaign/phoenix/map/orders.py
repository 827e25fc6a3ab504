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


def _explosives(world: World, figure: Figure, where: str) -> list[Order]:
    who, rows = quoted(figure.name), world.book[GRENADE]
    grenades = (name for name in gear.grenades(world, figure) if rows[name].cells["fuse"])
    return [
        Order("throw", f"throw {who} {name} at {where} aim {_THROWING_AIM}") for name in grenades
    ][:1]


def on_ground(world: World, figure: Figure, at: Hex) -> list[Order]:
    who, where = quoted(figure.name), hexes.text(at)
    has_launcher = bool(figure.arms and figure.arms.weapon in world.book[LAUNCHER])
    return [
        Order("move", f"move {who} to {where}"),
        Order("sneak", f"sneak {who} to {where}"),
        Order("safest", f"sneak {who} to {where} safest"),
        Order("crawl", f"sneak {who} to {where} belly crawl"),
        *_explosives(world, figure, where),
        *[Order("fire", f"shoot {who} {where} aim {_THROWING_AIM}")] * has_launcher,
        Order("patrol", f"patrol {who} {where}"),
        Order("face", f"turn {who} toward {where}"),
        Order("range", f"range {who} {where}"),
    ]


def on_the_spot(world: World, figure: Figure) -> list[Order]:
    who, height = quoted(figure.name), height_of(world.book, figure.here.posture)
    has_gun = bool(figure.arms and weapons.model(world, figure.arms.weapon).capacity)
    shifts = (row for row in world.book[ACTION] if row.cells["before"] == height)
    return [
        *[Order("stop", f"stop {who}")] * bool(figure.here.tasks or figure.here.attempt),
        Order("hide", f"hide {who}"),
        *(Order(row.cells["after"], f"do {who} {row.name}") for row in shifts),
        *[Order("reload", f"reload {who}")] * has_gun,
        *(Order(arms.weapon, f"draw {who} {arms.weapon}") for arms in figure.stowed[:3]),
    ]


def on_door(figure: Figure, at: Hex, door: Style | None) -> list[Order]:
    who = quoted(figure.name)
    return [Order(deed, f"{deed} {who} {hexes.text(at)}") for deed in _DEEDS.get(door, ())]


def on_figure(world: World, figure: Figure, other: Figure) -> list[Order]:
    who, whom = quoted(figure.name), quoted(other.name)
    weapon = weapons.model(world, figure.arms.weapon) if figure.arms else None
    longest = int(max(weapon.aim_times, default=0)) if weapon else 0
    own, at = figure.here.hex, other.here.hex
    can_stab = bool(
        own and at and hexes.distance(own, at) <= 1 and weapons.knives_of(world, figure)
    )
    aims = [aim for aim in _SHORT_AIMS if aim < longest] + [longest] * bool(longest)
    return [
        *[Order("stab", f"stab {who} {whom}")] * can_stab,
        *(
            Order(f"{aim}" if aim > 1 else "shoot, aim 1", f"shoot {who} {whom} aim {aim}")
            for aim in aims
        ),
        *[Order("burst", f"burst {who} {whom} aim 2")] * bool(weapon and weapon.burst_rounds),
        *_explosives(world, figure, whom),
        *(Order(verb, f"{verb} {who} {whom}") for verb in ("spot", "watch", "study")),
        Order("go to", f"move {who} toward {whom}"),
        Order("face", f"turn {who} toward {whom}"),
        Order("range", f"range {who} {whom}"),
    ]
