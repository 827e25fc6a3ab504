"""Verbs for giving, changing and treating wounds."""

import math

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign import clock, tasks
from actioncount.campaign.phoenix import movement
from actioncount.campaign.phoenix.clock.durations import IMPULSES_IN
from actioncount.campaign.phoenix.wounds import aid, injury, recovery
from actioncount.campaign.play import Play
from actioncount.campaign.records.wounds import Aid, Wound
from actioncount.campaign.roster import check_name
from actioncount.campaign.state import Figure
from actioncount.campaign.system import system_of
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, choice, flag, keyword
from actioncount.commands.parser.words import words_of
from actioncount.commands.phoenix.tasks import UNITS
from actioncount.commands.shared import who
from actioncount.commands.shared.slots import ROLL
from actioncount.commands.shared.tasks import read_duration
from actioncount.commands.shared.who import GROUP, NAMES, names
from actioncount.errors import Refusal
from actioncount.rules.phoenix.armoury import ADVANCED, STAB
from actioncount.rules.phoenix.catalog import CARE, LOCATION
from actioncount.rules.roll import Disabled
from actioncount.rules.tables import Table

WOUNDS = Topic("Wounds")

_BODY_WORDS = (
    *("left", "right", "lower", "face", "jaw", "ear", "scalp", "skull", "throat", "torso", "back"),
    *("side", "ribs", "lung", "stomach", "belly", "gut", "groin", "hip", "elbow", "wrist"),
    *("finger", "knee", "calf", "ankle"),
)
"""Words for a wound's place, beyond those of table 3A."""


_LIMBS: dict[Disabled, set[str]] = {
    "leg": {"leg", "hip", "thigh", "knee", "shin", "calf", "ankle", "foot"},
    "arm": {"arm", "shoulder", "elbow", "forearm", "wrist", "hand", "finger"},
}


def _at_body_part(reader: Reader) -> bool:
    return not (reader.done or reader.at_lead())


def _read_body_part(reader: Reader) -> str:
    def words_in(*tables: Table) -> dict[str, str]:
        rows = (row for table in tables for row in reader.world.book[table])
        return {word: word for row in rows for word in words_of(row.name)}

    usual = words_in(LOCATION) | {word: word for word in _BODY_WORDS}
    rarer = words_in(ADVANCED, STAB)
    words: list[str] = []
    while not words or _at_body_part(reader):
        spelled_out = reader.match("a part of the body", rarer, exact=True)
        words.append(spelled_out or reader.pick("a part of the body", usual))
    return check_name(" ".join(words))


def _part_disabled(place: str) -> Disabled:
    if not place:
        raise Refusal("Say where a disabling wound is, as in `200 left thigh disabling`.")
    return next((limb for limb, words in _LIMBS.items() if words & {*place.split()}), "body")


def _read_damage(reader: Reader) -> int:
    return reader.whole("the damage", 1, limits.DAMAGE)


def _read_number(reader: Reader) -> int:
    return reader.whole("a wound's number", 1, limits.WOUNDS_KEPT)


_DAMAGE = Slot("DAMAGE", _read_damage)
_WHERE = Slot(
    "WHERE", _read_body_part, "a part of the body", fits=_at_body_part, label="Part of the body"
)
_DISABLING = flag(
    "disabling", "a leg slows them, an arm costs a hand, and any other part puts them down"
)
_GIVER = keyword("by WHO", "who gave it", who.read_figure, label="Given by")


@WOUNDS.verb(
    "wound",
    "Give damage worked out from the book",
    GROUP,
    _DAMAGE,
    _WHERE,
    options=[_DISABLING, _GIVER],
    examples=["wound guard1 200", "wound guard1 35 left thigh disabling by josey"],
)
def _wound(play: Play, args: Args) -> None:
    place = args.get(_WHERE) or ""
    wound = Wound(args[_DAMAGE], place, _part_disabled(place) if _DISABLING in args else "")
    wound.by = args[_GIVER].name if _GIVER in args else ""
    for figure in args[GROUP]:
        if figure.role == "target":
            raise Refusal(f"{figure.name} is only a target and takes no wounds: `down` it instead.")
        injury.wound(play, figure, [wound], placed_by_hand=True)


_PATIENT = Slot("WHO", who.read_figure)
_NUMBER = Slot("N", _read_number, "the wound's number on the sheet", label="Wound number")
_NEW_DAMAGE = Slot("DAMAGE", _read_damage, fits=Reader.at_number)
_DISABLES = choice(
    "[not] disabling",
    "whether it disables",
    lambda _: {"disabling": True, "not disabling": False},
    label="Disabling",
)


@WOUNDS.verb(
    "alter",
    "Change one wound",
    _PATIENT,
    _NUMBER,
    _NEW_DAMAGE,
    _WHERE,
    options=[_DISABLES, _GIVER],
    examples=["alter guard4 1 20 left forearm", "alter guard4 1 not disabling"],
)
def _alter(play: Play, args: Args) -> None:
    old = injury.numbered(args[_PATIENT], args[_NUMBER])[1]
    if not any(each in args for each in (_NEW_DAMAGE, _WHERE, _DISABLES, _GIVER)):
        raise Refusal(f"That wound is {injury.wound_text(old)}: add its new damage or place.")
    new = replace(
        old, damage=args.get(_NEW_DAMAGE) or old.damage, place=args.get(_WHERE) or old.place
    )
    disables = args[_DISABLES] if _DISABLES in args else bool(old.disables)
    if not disables:
        new.disables, new.shock = "", 0
    elif _WHERE in args or not old.disables:
        new.disables = _part_disabled(new.place)
    new.by = args[_GIVER].name if _GIVER in args else old.by
    injury.alter(play, args[_PATIENT], args[_NUMBER], new)


def _wounded(figures: list[Figure]) -> list[Figure]:
    if not (wounded := [figure for figure in figures if figure.wounds]):
        raise Refusal(f"{names(figures)}: not wounded, so there is nothing to treat.")
    return wounded


def _read_time(reader: Reader) -> tuple[int, bool]:
    """Return a length, and whether it is in actions and not impulses."""
    if reader.peek(1).rstrip("s") not in ("", "action") and not reader.at_lead(1):
        return read_duration(reader, UNITS).amount, False
    actions = reader.whole("the actions", 1, limits.TASK_COST)
    reader.skip("action", "actions")
    return actions, True


_CARE = choice("CARE", f"{', '.join(CARE)}; by default first aid", lambda _: {c: c for c in CARE})
_MEDIC = keyword(
    "by MEDIC", "who gives it; on the map, from within a hex", who.read_figure, label="Medic"
)
_TAKES = keyword(
    "takes TIME",
    "so many actions, or a time such as 2 minutes; by default none",
    _read_time,
    label="Time taken",
)


def _treat(play: Play, args: Args, medic: Figure, patient: Figure) -> None:
    tasks.require_able(medic)
    later = movement.ready_for_orders(play, medic) if _TAKES in args else play
    if reason := aid.hindrance(later, later.state.figures[medic.id], patient):
        raise Refusal(f"{medic.name} can't give aid: {reason}.")
    if _TAKES not in args:
        aid.give(play, patient, args.get(_CARE), medic)
        return
    system_of(play).require_actions(play, medic)
    length, is_actions = args[_TAKES]
    cost = length if is_actions else math.ceil(length * medic.combat_actions / IMPULSES_IN["phase"])
    if cost > limits.TASK_COST:
        raise Refusal(f"A task takes at most {limits.TASK_COST:,} actions: `wait`, and then `aid`.")
    label = f"give {args.get(_CARE) or 'first aid'} to"
    tasks.enqueue(play, medic, Aid(label, cost, patient=patient.id, care=args.get(_CARE) or ""))


@WOUNDS.verb(
    "aid",
    "Give care, which lengthens the critical time and eases the recovery roll",
    GROUP,
    options=[_CARE, _MEDIC, _TAKES],
    examples=["aid guard4", "aid guard4 field hospital", "aid guard4 by josey takes 30 seconds"],
)
def _aid(play: Play, args: Args) -> None:
    if not (patients := [figure for figure in _wounded(args[GROUP]) if not figure.is_dead]):
        raise Refusal(f"{names(args[GROUP])}: dead, and past aid.")
    if _TAKES in args and _MEDIC not in args:
        raise Refusal("Say whose time it takes: add `by` and the medic.")
    for patient in patients:
        if medic := args.get(_MEDIC):
            _treat(play, args, medic, patient)
        else:
            aid.give(play, patient, args.get(_CARE))


@WOUNDS.verb(
    "recover",
    "Make the recovery roll now, before it falls due",
    GROUP,
    options=[ROLL],
    examples=["recover guard4 roll 12"],
)
def _recover(play: Play, args: Args) -> None:
    patients = [figure for figure in args[GROUP] if recovery.prognosis(play, figure)]
    due = [recovery.roll_for(play, figure) for figure in patients or args[GROUP][:1]]
    clock.settle_each(play, due, args.get(ROLL) or [])


_ONE = Slot(
    "N",
    _read_number,
    "only that wound, by its number on the sheet",
    fits=Reader.at_number,
    label="Wound number",
)


@WOUNDS.verb(
    "heal",
    "Clear someone's wounds, or take one back",
    NAMES,
    _ONE,
    examples=["heal guard4", "heal guard4 1"],
)
def _heal(play: Play, args: Args) -> None:
    wounded = _wounded(args[NAMES])
    if _ONE not in args:
        recovery.heal(play, wounded)
    elif len(args[NAMES]) > 1:
        raise Refusal("A wound's number goes with one name.")
    else:
        injury.alter(play, wounded[0], args[_ONE], None)
