"""What `import` does with a map file."""

from pathlib import Path

from actioncount import limits
from actioncount.campaign.play import Play
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.verb import keyword
from actioncount.commands.phoenix.distances import read_size
from actioncount.commands.shared.importing import MapReader

_SQUARE = keyword(
    "square SIZE",
    "the side of a map's square, such as 5 ft; by default one hex",
    lambda reader: read_size(reader, "a square's side", *limits.SQUARE_HEXES),
    label="Size of a square",
)


def _import_map(play: Play, path: Path, args: Args) -> None:
    # Loaded on first use, so that no other command waits for it.
    from actioncount.campaign.phoenix.map.vtt.importing import import_map

    import_map(play, path, args.get(_SQUARE) or 1)


MAP_READER = MapReader([_SQUARE], ["import village.dd2vtt square 5 ft"], _import_map)
