"""A wound, the knockout roll that it brings, and the time spent down."""

from functools import partial

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign import knowledge, roster
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.clock.durations import duration_text
from actioncount.campaign.phoenix.ruleset import GUN_COMBAT
from actioncount.campaign.phoenix.senses import attempts
from actioncount.campaign.phoenix.wounds import disability, recovery
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.wounds import DISABLED, Knockout, Wound, Wounds
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed
from actioncount.errors import Lacking, Refusal
from actioncount.rules.phoenix import wounds as rules
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE
from actioncount.rules.phoenix.catalog import INCAPACITATION
from actioncount.rules.roll import KnockoutRoll, Part, RollKind, Sequel
from actioncount.rules.working import needs_text
from actioncount.text import count, listing, quoted


def knockout_value(figure: Figure) -> int | None:
    if "kv" in figure.stats:
        return int(figure.stats["kv"])
    if "wil" not in figure.stats:
        return None
    return rules.knockout_value(int(figure.stats["wil"]), figure.skills.get(GUN_COMBAT, 0))


def _is_fatal(wounds: Wounds) -> bool:
    return wounds.damage >= rules.FATAL_DAMAGE


def _shock(wounds: Wounds) -> int:
    return sum(wound.shock for wound in wounds.taken if wound.is_new)


def wound_text(wound: Wound) -> str:
    """Return it as the wounded's own player may read it."""
    return " ".join(
        filter(None, [f"{wound.damage:,}", wound.place, "(disabling)" * bool(wound.disables)])
    )


def _effects_text(new: list[Wound]) -> str:
    parts = [
        part for part in ("leg", "arm", "body") if any(wound.disables == part for wound in new)
    ]
    effects = [f"{listing(parts)} disabled"] if parts else []
    effects += [f"{shock:,} shock"] if (shock := sum(wound.shock for wound in new)) else []
    return "".join(f"; {effect}" for effect in effects)


def _trimmed(taken: list[Wound]) -> list[Wound]:
    """Past the limit, the oldest that disable nothing are kept as one."""
    if (excess := len(taken) - limits.WOUNDS_KEPT) <= 0:
        return taken
    merged = sorted(taken, key=lambda wound: bool(wound.disables))[: excess + 1]
    damage = min(sum(wound.damage for wound in merged), limits.DAMAGE)
    ids = {id(wound) for wound in merged}
    return [Wound(damage, "earlier wounds"), *(wound for wound in taken if id(wound) not in ids)]


def wound(play: Play, figure: Figure, new: list[Wound], placed_by_hand: bool = False) -> None:
    time_left = recovery.critical_left(play, figure)
    wounds = figure.wounds = figure.wounds or Wounds()
    wounds.fresh = not figure.is_dead
    wounds.taken = _trimmed([*wounds.taken, *(replace(each, is_new=wounds.fresh) for each in new)])
    recovery.restart(play, figure, time_left)
    damage, places = sum(each.damage for each in new), [each.place for each in new if each.place]
    text = f"{figure.name} takes {damage:,} damage"
    text += f", {wounds.damage:,} in all" if wounds.damage != damage else ""
    ending = ": fatal" if _is_fatal(wounds) else _effects_text(new)
    placed = text + (f" ({listing(places, most=4)})" if places else "") + ending
    told = knowledge.to_party(figure, f"{figure.name} is hit") | knowledge.to_player(figure, placed)
    # A shot's own line has already told the referee where it hit.
    play.log(
        EventKind.WOUND, placed if placed_by_hand else text + ending, figure, told=told, alert=True
    )
    attempts.break_off(play, figure, "wounded")
    _read_knockout_again(play, figure, wounds)


def _read_knockout_again(play: Play, figure: Figure, wounds: Wounds) -> None:
    """There is one roll in an impulse, so the same die is read against the new total."""
    if wounds.knockout and not _is_fatal(wounds):
        _judge(play, figure, wounds, _prepare(play, figure, wounds)[0], wounds.knockout)


def numbered(figure: Figure, number: int) -> tuple[Wounds, Wound]:
    if not figure.wounds or number > len(figure.wounds.taken):
        held = count(len(figure.wounds.taken) if figure.wounds else 0, "wound")
        raise Refusal(f"{figure.name} has {held}, so no number {number}: the sheet lists them.")
    return figure.wounds, figure.wounds.taken[number - 1]


def alter(play: Play, figure: Figure, number: int, new: Wound | None) -> None:
    """Change one wound, or with none take it back. A knockout that is past stands."""
    wounds, old = numbered(figure, number)
    was_fatal, time_left = _is_fatal(wounds), recovery.critical_left(play, figure)
    wounds.taken[number - 1 : number] = [new] if new else []
    change = f"is now {wound_text(new)}" if new else "is taken back"
    text = f"{figure.name}'s wound of {wound_text(old)} {change}: {wounds.damage:,} damage in all"
    play.log(EventKind.WOUND, text, figure, told=knowledge.to_player(figure, text))
    if not wounds.taken:
        recovery.heal(play, [figure])
        return
    if new and new.damage > old.damage:
        recovery.restart(play, figure, time_left)
    is_crippled = "body" in disability.disabled(figure)
    if wounds.fresh:
        wounds.fresh = any(each.is_new for each in wounds.taken)
        wounds.knockout = wounds.knockout if wounds.fresh else None
        _read_knockout_again(play, figure, wounds)
    elif _is_fatal(wounds) and not figure.is_dead:
        roster.take_down(play, [(figure, recovery.die(figure, wounds))])
    elif is_crippled and new and new.disables == "body" != old.disables and not figure.down:
        roster.take_down(play, [(figure, _cripple(figure, wounds))])
    elif (figure.is_dead and was_fatal and not _is_fatal(wounds)) or wounds.condition == DISABLED:
        wounds.condition = DISABLED
        roster.raise_up(play, [] if is_crippled else [figure])


def _cripple(figure: Figure, wounds: Wounds) -> str:
    wounds.condition, wounds.out_for = DISABLED, 0
    return f"{figure.name} is down, disabled"


def owed(world: World) -> list[Owed[KnockoutRoll]]:
    wounded = [
        (figure, wounds)
        for figure in world.figures
        if (wounds := figure.wounds) and wounds.fresh and not wounds.knockout
        if not _is_fatal(wounds) and not figure.down
    ]
    if wounded and not counts.is_last_count(world):
        return []
    return [
        Owed(
            figure,
            RollKind.KNOCKOUT,
            partial(_prepare, world, figure, wounds),
            partial(_settle, figure, wounds),
        )
        for figure, wounds in wounded
    ]


def _required_value(figure: Figure) -> int:
    if (value := knockout_value(figure)) is None:
        name = quoted(figure.name)
        what = f"{figure.name}'s knockout roll needs Will"
        raise Lacking(what, f"`set {name} wil 10`, say.", f"set {name}", {"Will": "wil"})
    return value


def _prepare(world: World, figure: Figure, wounds: Wounds) -> list[KnockoutRoll]:
    value = _required_value(figure)
    row = rules.knockout_row(world.book, wounds.damage + (shock := _shock(wounds)), value)
    parts = [Part("damage", wounds.damage, f"over {row.name} x Knockout Value {value}")]
    parts += [Part("shock", shock, "table 6A, in this impulse only")] if shock else []
    return [
        KnockoutRoll(
            RollKind.KNOCKOUT,
            figure.name,
            row.whole("chance"),
            parts=parts,
            source=row.source,
            by=figure.id,
        )
    ]


def _settle(figure: Figure, wounds: Wounds, play: Play, rolls: list[KnockoutRoll]) -> None:
    play.dice.expect_at_most(2)
    rolls[0].roll, rolls[0].typed = play.dice.percentile(figure.id, "knockout")
    wounds.knockout = Knockout(rolls[0].roll)
    _judge(play, figure, wounds, rolls[0], wounds.knockout)


def _judge(
    play: Play, figure: Figure, wounds: Wounds, roll: KnockoutRoll, knockout: Knockout
) -> None:
    first_reading, roll.roll = roll.roll is not None, knockout.roll
    roll.incapacitated = knockout.roll < roll.chance
    roll.success, verdict = not roll.incapacitated, "stays up"
    knockout.kind = None
    if roll.incapacitated:
        row = rules.knockout_row(play.book, wounds.damage + _shock(wounds), _required_value(figure))
        knockout.kind = rules.incapacitation_kind(play.book, row, wounds.damage, knockout.roll)
        die, typed = (
            play.dice.digit(figure.id, "time-down")
            if knockout.die is None
            else (knockout.die, False)
        )
        knockout.die, knockout.phases = die, rules.phases_down(play.book, wounds.damage, die)
        verdict = f"{knockout.kind} for {duration_text(knockout.phases * IMPULSES_IN_PHASE)}"
        roll.outcome = knockout.kind
        roll.sequels.append(Sequel("time down", 10, die, verdict, typed, INCAPACITATION.source))
    again = "" if first_reading else " read again"
    text = (
        f"{figure.name}, knockout roll{again}: {needs_text(roll)}, rolled {roll.roll:02}: {verdict}"
    )
    told = knowledge.to_player(figure, text)
    play.log(
        EventKind.WOUND, text, figure, rolls=[roll] if first_reading else [], told=told, alert=True
    )


def close_impulse(play: Play) -> None:
    """Apply deaths and knockouts, which take effect when the impulse ends."""
    fallen = []
    for figure in play.figures:
        if not (wounds := figure.wounds) or not wounds.fresh:
            continue
        knockout, wounds.knockout, wounds.fresh = wounds.knockout, None, False
        is_crippling = any(each.is_new and each.disables == "body" for each in wounds.taken)
        for each in wounds.taken:
            each.is_new = False
        if _is_fatal(wounds):
            fallen.append((figure, recovery.die(figure, wounds)))
        elif knockout and knockout.kind:
            wounds.condition, wounds.out_for = knockout.kind, knockout.phases * IMPULSES_IN_PHASE
            text = f"{figure.name} is down, {knockout.kind} for {duration_text(wounds.out_for)}"
            fallen.append((figure, text))
        elif is_crippling and not wounds.out_for:
            fallen.append((figure, _cripple(figure, wounds)))
    roster.take_down(play, fallen)
