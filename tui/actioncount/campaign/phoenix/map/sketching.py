"""Marking on the map what a line that is being typed would do."""

from itertools import pairwise

from actioncount.campaign.chart import Ray
from actioncount.campaign.phoenix.between import Between, between
from actioncount.campaign.phoenix.ranges import End
from actioncount.campaign.play import Play
from actioncount.campaign.state import Figure
from actioncount.geometry.areas import Area
from actioncount.geometry.hexes import Hex


def ray(play: Play, line: Between) -> None:
    if line.ends:
        play.sketch.rays.append(Ray(*line.ends, line.has_sight, line.clear_share))


def sight_line(play: Play, observer: End, subject: End) -> None:
    if play.previewing:
        ray(play, between(play, observer, subject))


def outline(play: Play, area: Area) -> None:
    play.sketch.outlines += pairwise(area.outline())


def sweep(play: Play, shooter: Figure, edges: list[Hex]) -> None:
    if (own := shooter.here.hex) and len(set(edges)) > 1:
        play.sketch.rays += [Ray(own, edge, is_clear=True) for edge in edges]
