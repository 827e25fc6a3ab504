"""Verbs for noises."""

from typing import get_args

from actioncount.campaign.phoenix.senses import hearing
from actioncount.campaign.play import Play
from actioncount.campaign.records.senses import Noise, Period
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, anything_left, flag, keyword
from actioncount.commands.phoenix.context import DIFFICULTY, RANGE, context_of
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import MODIFIER, ROLL, SECRET, read_row, use_typed_dice
from actioncount.errors import Refusal
from actioncount.rules.phoenix import catalog

SOUND = Topic("Sound")

_PERIODS: dict[str, Period] = {period: period for period in get_args(Period)}
_SOURCE = Slot("WHO|PLACE", who.read_figures_or_places, label="Made by")
_SOUND = Slot("SOUND", lambda reader: read_row(reader, catalog.SOUND, "a sound"))
_FOR = keyword(
    "for WHO...",
    "the listeners; by default everyone on another side",
    who.read_names,
    label="Listeners",
)
_TOGETHER = flag(
    "together", "one roll for each place, by its best listener", label="Listen together"
)
_EVERY = keyword(
    "every PERIOD",
    "again each count, impulse or phase",
    lambda r: r.pick("a period", _PERIODS),
    label="Repeat every",
)


def _read_ongoing(reader: Reader) -> str:
    sources = {source.id for source in reader.args[_SOURCE]}
    ongoing = {n.sound: n.sound for n in reader.world.scene.noises if n.source in sources}
    return reader.pick(f"a noise of {who.names(reader.args[_SOURCE])}'s", ongoing)


_ONGOING = Slot("SOUND", _read_ongoing, fits=anything_left)


@SOUND.verb(
    "noise",
    "Roll in secret for everyone who might hear a sound",
    _SOURCE,
    _SOUND,
    options=[_FOR, _TOGETHER, _EVERY, DIFFICULTY, MODIFIER, RANGE, SECRET, ROLL],
    examples=[
        "noise josey silenced pistol",
        "noise josey footsteps every impulse",
        "noise gate whistle for guard1-3 together roll 42",
    ],
)
def _noise(play: Play, args: Args) -> None:
    use_typed_dice(play, args)
    chosen = args.get(_FOR)
    if chosen and not any(figure.able and [figure] != args[_SOURCE] for figure in chosen):
        raise Refusal("Nobody after `for` can listen: each is down, a target, or the source.")
    listeners = [figure.id for figure in chosen] if chosen else None
    sound, every, together = args[_SOUND], args.get(_EVERY), _TOGETHER in args
    sources = [s for s in args[_SOURCE] if not (isinstance(s, Figure) and s.down)]
    noises = [
        Noise(source.id, sound, context_of(play, args), every, listeners, together)
        for source in sources or args[_SOURCE]
    ]
    hearing.make(play, noises)


@SOUND.verb(
    "quiet",
    "Stop an ongoing noise, or all from one source",
    _SOURCE,
    _ONGOING,
    examples=["quiet josey"],
)
def _quiet(play: Play, args: Args) -> None:
    sources, sound = {source.id for source in args[_SOURCE]}, args.get(_ONGOING)
    hearing.silence(play, lambda noise: noise.source in sources and sound in (None, noise.sound))
    if not play.events:
        raise Refusal(
            f"{who.names(args[_SOURCE])}: no ongoing noise. `noise` with `every` starts one."
        )
