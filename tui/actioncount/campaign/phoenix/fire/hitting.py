"""One hit, from the location to the wound. Bullets, pellets and fragments share it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from actioncount.campaign.phoenix.kit import gear
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.wounds import Wound
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix import hits
from actioncount.rules.phoenix.armoury import ADVANCED
from actioncount.rules.phoenix.catalog import LOCATION
from actioncount.rules.phoenix.hits import FACES, Layer, Outcome, Round, Shelter
from actioncount.rules.roll import Sequel, ShotRoll
from actioncount.rules.tables import Row, Table
from actioncount.text import listing


class Landed(NamedTuple):
    wound: Wound
    """Its damage may be nothing."""
    stopped_by: str = ""

    def text(self, names_armour: bool = True) -> str:
        by = f" by {self.stopped_by}" if names_armour else ""
        return self.wound.place + (f" (stopped{by})" if self.stopped_by else "")


def table_in_use(world: World) -> Table:
    return ADVANCED if world.switch("damage") == "advanced" else LOCATION


def require_pen(
    world: World, weapon: str, missile: Round, target: Figure, shelter: Shelter
) -> None:
    if missile.pen is None and (table_in_use(world) is ADVANCED or target.worn or shelter.walls):
        raise Refusal(
            f"The {weapon} has no PEN, which armour, walls and advanced damage need: "
            f'`define weapon "{weapon}" penetration 2.5`, with one for each range.'
        )


def outcomes(
    world: World, target: Figure, missile: Round, shelter: Shelter
) -> Iterator[tuple[Outcome, float]]:
    """Yield all that a hit could do, each with its chance."""
    table = table_in_use(world)
    rows = hits.locations(world.book, table, missile, shelter)[0]
    for name, times in Counter(row.name for row in rows).items():
        location, chance = world.book[table][name], times / FACES
        piece = gear.armour_over(world, target, location.cells["region"])
        epfs = hits.effective_pfs(world.book, float(piece.cells["pf"]))[0] if piece else [0]
        cover_pf = sum(layer.pf for layer in shelter.crossed(location))
        for epf in epfs:
            yield hits.outcome(table, location, missile, epf, cover_pf), chance / len(epfs)


def count_hits(play: Play, roll: ShotRoll, cell: str, what: str, source: str, subject: int) -> int:
    """Read a cell of 5A, a BPHC or a BSHC, with a die if it calls for one."""
    chances = hits.hit_chances(cell)
    if (certain := next((n for n, chance in chances.items() if chance == 1), None)) is not None:
        roll.sequels.append(
            Sequel(what, 0, None, f"{certain or 'none'}, with no roll", source=source)
        )
        return certain
    die, typed = play.dice.percentile(roll.by, f"{what} {subject}")
    result = f"needs {int(cell):02} for one hit, {'made' if die <= int(cell) else 'failed'}"
    roll.sequels.append(Sequel(what, FACES, die, result, typed, source))
    return int(die <= int(cell))


def _armour_roll(play: Play, roll: ShotRoll, piece: Row, target: Figure) -> tuple[float, Sequel]:
    epfs, source = hits.effective_pfs(play.book, float(piece.cells["pf"]))
    die, typed = play.dice.digit(roll.by, f"armour {target.id}")
    result = f"{gear.armour_text(piece)} has EPF {epfs[die]:g}"
    return epfs[die], Sequel("armour", 10, die, result, typed, source)


def _penetration_working(
    missile: Round, epf: float | None, layers: list[Layer], result: Outcome
) -> Sequel:
    """`epf` is None if no armour covers the part that was hit."""
    terms = [f"PEN {missile.pen:g}"]
    if epf is not None:
        terms.append(f"EPF {epf:g}")
    terms += [f"{name} {pf:g}" for name, pf in layers]
    working = f"{' - '.join(terms)} = EPEN {result.epen:g}"
    if result.reading and (result.epen or 0) < (epf or 0):
        working += ", below the EPF, so class 1"
    return Sequel("penetration", 0, None, working, source=missile.source)


def damage_text(result: Outcome) -> str:
    return f"{result.damage:,} damage{', disabling' if result.disables else ''}"


def _harm_text(result: Outcome) -> str:
    harm = damage_text(result) if result.reading else "stopped"
    return f"{harm}, {result.shock} shock" if result.shock else harm


def land(
    play: Play, roll: ShotRoll, target: Figure, missile: Round, shelter: Shelter, by: str
) -> Landed:
    """Throw a hit's dice, and add every step to the roll's working."""
    table = table_in_use(play)
    rows, reading = hits.locations(play.book, table, missile, shelter)
    die, typed = play.dice.percentile(roll.by, f"location {target.id}")
    location = rows[die]
    layers = list(shelter.crossed(location))
    cover_pf = sum(layer.pf for layer in layers)
    armour = gear.armour_over(play, target, location.cells["region"])
    epf, armour_die = _armour_roll(play, roll, armour, target) if armour else (None, None)
    result = hits.outcome(table, location, missile, epf or 0.0, cover_pf)
    source = ", ".join(filter(None, [location.source, reading, result.reading]))
    harm = f"{location.name}, {_harm_text(result)}"
    roll.sequels.append(Sequel("location", FACES, die, harm, typed, source))
    if armour_die:
        roll.sequels.append(armour_die)
    if missile.pen is not None and (armour or layers or table is ADVANCED):
        roll.sequels.append(_penetration_working(missile, epf, layers, result))
    wound = Wound(result.damage, location.name, result.disables, result.shock, by)
    if result.reading:
        return Landed(wound)
    shields = [layer.name for layer in layers]
    if armour and missile.pen is not None and cover_pf < missile.pen:
        shields.append(armour.name)
    return Landed(wound, listing(shields))
