"""Verbs for noises."""

from typing import get_args

from actioncount.campaign.phoenix.senses import hearing
from actioncount.campaign.play import Play
from actioncount.campaign.roster import silence
from actioncount.campaign.state import Noise, Period
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Args, Slot, Topic, anything_left, flag, keyword
from actioncount.commands.phoenix.context import DIFFICULTY, RANGE, context_of
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import MODIFIER, ROLL, SECRET, read_row, use_typed_dice
from actioncount.errors import Refusal
from actioncount.rules.phoenix import catalog

SOUND = Topic("Sound")

_PERIODS: dict[str, Period] = {period: period for period in get_args(Period)}
_SOURCE = Slot("WHO|PLACE", who.read_figure_or_place)
_SOUND = Slot("SOUND", lambda reader: read_row(reader, catalog.SOUND, "a sound"))
_FOR = keyword("for WHO...", "the listeners; by default everyone on another side", who.read_names)
_TOGETHER = flag("together", "one roll for each place, by its best listener")
_EVERY = keyword(
    "every PERIOD", "again each count, impulse or phase", lambda r: r.pick("a period", _PERIODS)
)


def _read_ongoing(reader: Reader) -> str:
    source = reader.args[_SOURCE]
    ongoing = {n.sound: n.sound for n in reader.world.scene.noises if n.source == source.id}
    return reader.pick(f"a noise of {source.name}'s", ongoing)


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
    if chosen and not any(figure.able and figure is not args[_SOURCE] for figure in chosen):
        raise Refusal("Nobody after `for` can listen: each is down, a target, or the source.")
    listeners = [figure.id for figure in chosen] if chosen else None
    context = context_of(play, args)
    hearing.make(
        play,
        Noise(
            args[_SOURCE].id, args[_SOUND], context, args.get(_EVERY), listeners, _TOGETHER in args
        ),
    )


@SOUND.verb(
    "quiet",
    "Stop an ongoing noise, or all from one source",
    _SOURCE,
    _ONGOING,
    examples=["quiet josey"],
)
def _quiet(play: Play, args: Args) -> None:
    source, sound = args[_SOURCE], args.get(_ONGOING)
    silence(play, lambda noise: noise.source == source.id and sound in (None, noise.sound))
    if not play.events:
        raise Refusal(f"{source.name} makes no ongoing noise: `noise` with `every` starts one.")
