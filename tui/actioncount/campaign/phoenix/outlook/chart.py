"""A player's map. It is drawn from her outlook, and so can show only what she knows."""

import re
from functools import cached_property

from msgspec.structs import replace

from actioncount.campaign.chart import Look, Marker, Order
from actioncount.campaign.entry import past_time_text
from actioncount.campaign.phoenix.map.chart import SceneChart
from actioncount.campaign.phoenix.outlook.exploring import is_visible
from actioncount.campaign.phoenix.outlook.known_world import KnownWorld
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure, Place
from actioncount.geometry import hexes
from actioncount.geometry.areas import Area, rectangle
from actioncount.geometry.hexes import Hex
from actioncount.geometry.regions import Region
from actioncount.rules.phoenix.sight import hexes_text
from actioncount.text import quoted

_UNKNOWN = Look("", 0, is_veiled=False, is_high=False, known="never")
_SOUND_HEXES, _MARGIN = 3, 2
_REFEREES_ORDERS = ("patrol", "range", "spot")


def _is_drawn(place: Place) -> bool:
    return place.revealed or is_visible(place)


class PlayersChart(SceneChart):
    def __init__(self, world: KnownWorld) -> None:
        super().__init__(world)
        self._known, self._me = world, world.me
        self.markers = [self._as_known(marker) for marker in self.markers]
        self.places = [place for place in self.places if place.revealed]
        self.ground_key = (self.ground_key, world.known, world.in_sight)
        own, ways = world.me.here.hex, (each.bearing or 0 for each in world.me.here.sounds)
        self.sounds = [hexes.toward(own, way, _SOUND_HEXES) for way in ways] if own else []

    def _as_known(self, marker: Marker) -> Marker:
        me, figure = self._me, marker.figure
        if figure is me:
            return marker
        contact = me.here.contacts.get(figure.id)
        label = contact.letter.lower() if contact else ""
        return replace(marker, label=label, is_remembered=figure.id not in me.here.sees)

    @cached_property
    def bounds(self) -> Area:
        corners = [at for marker in self.markers for at in (marker.hex, *marker.route)]
        drawn = filter(_is_drawn, self._world.scene.places.values())
        corners += [at for place in drawn if place.area for at in place.area.box]
        corners += [*self._layout.corners, *self.sounds, *(lamp.hex for lamp in self.lamps)]
        columns, rows = zip(*corners or self._known.known.box, strict=True)
        first = max(0, min(columns) - _MARGIN), max(0, min(rows) - _MARGIN)
        return rectangle(first, (max(columns) + _MARGIN, max(rows) + _MARGIN))

    def look(self, at: Hex) -> Look:
        if at not in self._known.known:
            return _UNKNOWN
        return super().look(at)._replace(known="now" if at in self._known.in_sight else "before")

    def plain_ground(self) -> tuple[Look, Region]:
        return _UNKNOWN, self._known.known

    def _look_within(self, places: list[Place]) -> Look:
        return super()._look_within([place for place in places if _is_drawn(place)])

    def _who(self, present: list[Figure]) -> str:
        return "; ".join(map(self._one, present))

    def _one(self, figure: Figure) -> str:
        name = self._known.seen_as.get(figure.id, figure.name)
        last = self._me.here.last_seen.get(figure.id)
        when = f"last seen {past_time_text(last.at)}" if last else ""
        return ", ".join(filter(None, [name, *self._pose_words(figure), when]))

    def describe(self, at: Hex, chosen: Figure | None = None) -> str:
        own = self._me.here.hex
        away = [hexes_text(hexes.distance(own, at))] if own and own != at else []
        if at not in self._known.known:
            present = [marker.figure for marker in self.markers if marker.hex == at]
            return " · ".join(filter(None, [hexes.text(at), self._who(present), "not seen", *away]))
        state = [] if at in self._known.in_sight else ["out of sight"]
        return " · ".join([super().describe(at), *away, *state])

    def _hers(self, orders: list[Order]) -> list[Order]:
        """Keep those that a player may give, worded as she types them: without her own name."""
        own_name = rf"^(\w+) {re.escape(quoted(self._me.name))}(?= |$)"
        allowed = (order for order in orders if not order.line.startswith(_REFEREES_ORDERS))
        return [order._replace(line=re.sub(own_name, r"\1", order.line)) for order in allowed]

    def orders(self, figure: Figure, target: Hex | Figure) -> list[Order]:
        orders = self._hers(super().orders(figure, target))
        if isinstance(target, Figure) and (target.is_pc or target.id not in self._me.here.sees):
            return [order for order in orders if order.line.startswith(("move", "sneak", "turn"))]
        return orders

    def door_orders(self, figure: Figure, at: Hex) -> list[Order]:
        return self._hers(super().door_orders(figure, at))

    def own_orders(self, figure: Figure) -> list[Order]:
        return self._hers(super().own_orders(figure))


def players_chart(world: World) -> PlayersChart | None:
    return PlayersChart(world) if isinstance(world, KnownWorld) and world.known else None
