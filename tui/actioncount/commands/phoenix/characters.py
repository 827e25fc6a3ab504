"""Adding and changing Phoenix Command characters and targets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import get_args

from actioncount.campaign.phoenix.kit import gear
from actioncount.campaign.phoenix.map import positions
from actioncount.campaign.phoenix.places import place_named
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.phoenix.senses import contacts
from actioncount.campaign.phoenix.senses.awareness import Awareness
from actioncount.campaign.play import Play, World
from actioncount.campaign.roster import check_name
from actioncount.campaign.state import Figure
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Read, Slot, choice, keyword
from actioncount.commands.parser.words import words_of
from actioncount.commands.phoenix import context
from actioncount.commands.phoenix.combat import arms, kit
from actioncount.commands.phoenix.map.positions import at_position, read_position, read_way
from actioncount.commands.shared import edits, roster, who
from actioncount.commands.shared.edits import Edit, assign
from actioncount.commands.shared.roster import HOW_MANY, NEW_NAME
from actioncount.commands.shared.slots import known_skills, row_names
from actioncount.errors import Refusal
from actioncount.rules.phoenix import catalog
from actioncount.rules.phoenix.armoury import ARMOUR
from actioncount.rules.phoenix.sight import COVER, LIGHT_LEVELS, STANDING
from actioncount.text import listing


def _here(text: str, field: str, value: object) -> Edit:
    return Edit(text, lambda _, figure: setattr(figure.here, field, value))


def read_place_name(reader: Reader) -> tuple[str, str]:
    """Return a place's name, and a warning if it is new and like a known one."""
    known = [place.name for place in reader.world.scene.places.values()]
    name = who.read_name_or_new(reader, "a place", known)
    return name, who.slip_note(name, known, "place")


def _read_place(reader: Reader) -> Edit:
    if at_position(reader):
        start, position = reader.index, read_position(reader)
        return Edit(
            f"at {reader.said_since(start)}",
            lambda play, f: positions.put(play, f, positions.resolve(play, position)),
        )
    name, note = read_place_name(reader)
    return Edit(
        f"at {name}{note}", lambda play, f: positions.put_at_place(play, f, place_named(play, name))
    )


def _says_in_a_place(reader: Reader) -> bool:
    """Before anything but a known place, "in" is short for Intelligence."""
    if reader.peek() != "in" or reader.at_number(1):
        return False
    first_words = {
        word for p in reader.world.scene.places.values() for word in words_of(p.name)[:1]
    }
    return reader.peek(2 if reader.peek(1) == "the" else 1) in first_words


def _read_in_a_place(reader: Reader) -> Edit:
    reader.skip("in")
    return _read_place(reader)


def _read_facing(reader: Reader) -> Edit:
    start, way = reader.index, read_way(reader)
    return Edit(
        f"facing {reader.said_since(start)}",
        lambda play, f: setattr(f.here, "facing", way(play, f)),
        late=True,
    )


def _read_kind(reader: Reader) -> Edit:
    skills = (skill.rpartition(" ") for skill in known_skills(reader.world))
    kinds = [kind for kind, _, last in skills if kind and last == "identification"]
    reader.offers.append((reader.index, kinds))
    length = reader.count_until(lambda ahead: reader.at_lead(ahead) or reader.at_number(ahead))
    runs_into_a_skill = reader.at_number(length)
    kind = check_name(reader.text("a kind", 1 if runs_into_a_skill else length)).lower()
    return assign(f"kind {kind}", "kind", kind)


def _read_feet(reader: Reader) -> Edit:
    feet = context.read_feet(reader)
    return assign(f"size {feet:g} ft", "feet", feet)


def _read_speed(reader: Reader) -> Edit:
    speed = context.read_speed(reader)
    return _here(f"speed {speed:g}", "speed", speed)


@dataclass(frozen=True)
class _TroopReader:
    name: str

    def __call__(self, reader: Reader) -> Edit:
        row = reader.world.book[catalog.TROOP][self.name]
        armored = reader.skip("armored", "armoured")
        if (actions := row.maybe("armored" if armored else "ca")) is None:
            raise Refusal(f"The troop table has no armored {self.name}: type their `ca` instead.")

        worn = gear.STOCK_ARMOUR if armored else ()

        def apply(play: Play, figure: Figure) -> None:
            for piece in worn:
                gear.wear(play, figure, piece)
            figure.skills[GUN_COMBAT] = row.whole("level")
            figure.stats |= {"ca": float(actions), "kv": float(row.whole("kv"))}

        summary = f"Gun Combat {row.whole('level')}, Combat Actions {actions}"
        if worn:
            summary += (
                f", wearing {listing(gear.armour_text(reader.world.book[ARMOUR][p]) for p in worn)}"
            )
        return Edit(f"{self.name} troops ({summary})", apply, early=True)


def _troops(world: World) -> dict[str, Read[Edit]]:
    return {row.name: _TroopReader(row.name) for row in world.book[catalog.TROOP]}


def _by_phrase(phrases: dict[str, str], edit: Callable[[str], Edit]) -> dict[str, Edit]:
    """Phrases for one row share one edit, so that they do not count as rivals."""
    made = {name: edit(name) for name in phrases.values()}
    return {phrase: made[name] for phrase, name in phrases.items()}


def _postures(world: World) -> dict[str, Edit]:
    def edit(name: str) -> Edit:
        return _here(name, "cover" if name in COVER else "posture", name)

    return _by_phrase(row_names(catalog.SIZE)(world), edit) | {
        "braced": _here("braced", "braced", True)
    }


def _conditions(world: World, on: bool = True) -> dict[str, Edit]:
    def edit(field: str, name: str) -> Edit:
        def apply(_: Play, figure: Figure) -> None:
            others = [other for other in getattr(figure.here, field) if other != name]
            setattr(figure.here, field, others + ([name] if on else []))

        return Edit(name if on else f"no {name}", apply)

    light = row_names(catalog.VISIBILITY, lambda row: row.name not in LIGHT_LEVELS)(world)
    grips = _by_phrase(context.grips(world), partial(edit, "stance"))
    return _by_phrase(light, partial(edit, "light")) | grips


def _leave_cover(_: Play, figure: Figure) -> None:
    figure.here.cover = figure.here.behind = None


def _removable(world: World) -> dict[str, Edit]:
    def rise(posture: str) -> Edit:
        def apply(_: Play, figure: Figure) -> None:
            if figure.here.posture == posture:
                figure.here.posture = STANDING

        return Edit(f"not {posture}", apply)

    lowered = row_names(catalog.SIZE, lambda row: row.name not in (STANDING, *COVER))(world)
    still = _here("not moving", "speed", 0.0)
    return {
        **_conditions(world, on=False),
        **_by_phrase(lowered, rise),
        "cover": Edit("no cover", _leave_cover),
        **dict.fromkeys(("armour", "armor"), Edit("no armour", lambda _, f: f.worn.clear())),
        "hiding": _here("not hiding", "hiding", False),
        "braced": _here("not braced", "braced", False),
        "speed": still,
        "moving": still,
        "place": Edit("no place", lambda play, figure: positions.put_at_place(play, figure, None)),
        "hex": Edit("off the map", positions.take_off_map),
        "facing": _here("looking all round", "facing", None),
        "kind": assign("no kind", "kind", ""),
        "size": assign("size by posture", "feet", None),
        "looks": assign("no disguise", "looks", None),
    }


_PLACE = Slot(
    "at PLACE|HEX",
    _read_in_a_place,
    "such as gate, 12,7 or 10 east of gate; a new name makes a place; `in` serves for an old one",
    leads=lambda _: {"at": _read_place},
    fits=_says_in_a_place,
    label="Where",
)
_APPEARANCE = (
    keyword("facing WAY", "a direction, or whom or what they face", _read_facing),
    keyword("kind KIND", "which Identification skill applies, such as vehicle", _read_kind),
    keyword("size FEET", "for table 4F, in place of a posture", _read_feet, label="Size in feet"),
    keyword("speed N", "hexes an impulse, for table 4D", _read_speed),
    keyword(
        "looks SIDE",
        "the side that a disguise shows",
        partial(edits.read_side, field="looks"),
        label="Disguised as",
    ),
    choice(
        "POSTURE", "a row of 4E (prone, peeking from cover), or braced", _postures, repeats=True
    ),
)
_TROOP: Slot[Edit] = Slot(
    "TROOP [armored]",
    None,
    "untrained, militia, green, line, crack or elite",
    _troops,
    label="Stock troops",
)
_CONDITION = choice(
    "CONDITION", "a row of 4B or 4C, such as hip fire or tear gas", _conditions, repeats=True
)

_AWARENESS = choice(
    "unaware|wary|alert",
    "how often they throw to notice; the wary calm down after a minute",
    lambda _: {
        mood: Edit(mood, partial(contacts.set_awareness, mood=mood), late=True)
        for mood in get_args(Awareness)
    },
    label="Alertness",
)

CHARACTERS = roster.character_verbs(
    # The place is tried first, or "in mill stealth 3" would be one new skill.
    (
        _PLACE,
        arms.WEAPON_OPTION,
        *edits.COMMON,
        _TROOP,
        kit.WEARING,
        kit.BEHIND,
        *_APPEARANCE,
        _CONDITION,
        _AWARENESS,
    ),
    edits.removal(_removable),
    add=[
        "add Okafor pc ca 5 int 12 stealth 3 at ridge",
        "add Sentry x4 line akm perception 2 at tower",
        "add Sergeant like guard1 gun combat 5",
        "add Trent pc str 14 int 13 agi 12 gun combat 4 load 30",
    ],
    set_=[
        "set mara own dice own orders",
        "set guards alert",
        "set guard1-3 kneeling at gate",
        "set donovan driving 4 no observation",
        "set guard1 at 12 north of rover facing south",
    ],
)
_TARGET_OPTIONS = (edits.SIDE, edits.LIKE, _PLACE, *_APPEARANCE)


@CHARACTERS.verb(
    "target",
    "Add something to look at that does not act",
    NEW_NAME,
    options=(HOW_MANY, *_TARGET_OPTIONS),
    examples=["target Jeep kind vehicle size 6 looks party at road"],
)
def _target(play: Play, args: Args) -> None:
    roster.add_figures(play, args, "target", _TARGET_OPTIONS)
