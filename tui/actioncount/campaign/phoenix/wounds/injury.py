"""Taking a wound, changing one, and going down from it when the impulse ends."""

from msgspec.structs import replace

from actioncount import limits
from actioncount.campaign import knowledge, roster
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.clock.durations import duration_text
from actioncount.campaign.phoenix.senses import attempts
from actioncount.campaign.phoenix.wounds import disability, knockouts, recovery
from actioncount.campaign.play import Play
from actioncount.campaign.records.wounds import DISABLED, Wound, Wounds
from actioncount.campaign.state import Figure
from actioncount.errors import Refusal
from actioncount.rules.phoenix.actions import IMPULSES_IN_PHASE
from actioncount.text import count, listing


def wound_text(wound: Wound) -> str:
    """Return it as the wounded's own player may read it."""
    text = f"{wound.damage:,} {wound.place}".rstrip()
    return f"{text} (disabling)" if wound.disables else text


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
    ending = ": fatal" if recovery.is_fatal(wounds) else _effects_text(new)
    placed = text + (f" ({listing(places, most=4)})" if places else "") + ending
    told = knowledge.to_party(figure, f"{figure.name} is hit") | knowledge.to_player(figure, placed)
    # A shot's own line has already told the referee where it hit.
    play.log(
        EventKind.WOUND, placed if placed_by_hand else text + ending, figure, told=told, alert=True
    )
    attempts.break_off(play, figure, "wounded")
    knockouts.read_again(play, figure, wounds)


def numbered(figure: Figure, number: int) -> tuple[Wounds, Wound]:
    if not figure.wounds or number > len(figure.wounds.taken):
        held = count(len(figure.wounds.taken) if figure.wounds else 0, "wound")
        raise Refusal(f"{figure.name} has {held}, so no number {number}: the sheet lists them.")
    return figure.wounds, figure.wounds.taken[number - 1]


def alter(play: Play, figure: Figure, number: int, new: Wound | None) -> None:
    """Change one wound, or with none take it back. A knockout that is past stands."""
    wounds, old = numbered(figure, number)
    was_fatal, time_left = recovery.is_fatal(wounds), recovery.critical_left(play, figure)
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
        knockouts.read_again(play, figure, wounds)
    elif recovery.is_fatal(wounds) and not figure.is_dead:
        roster.take_down(play, [(figure, recovery.die(figure, wounds))])
    elif (
        is_crippled
        and not figure.down
        and new
        and new.disables == "body"
        and old.disables != "body"
    ):
        roster.take_down(play, [(figure, _cripple(figure, wounds))])
    elif (
        figure.is_dead and was_fatal and not recovery.is_fatal(wounds)
    ) or wounds.condition == DISABLED:
        wounds.condition = DISABLED
        roster.raise_up(play, [] if is_crippled else [figure])


def _cripple(figure: Figure, wounds: Wounds) -> str:
    wounds.condition, wounds.out_for = DISABLED, 0
    return f"{figure.name} is down, disabled"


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
        if recovery.is_fatal(wounds):
            fallen.append((figure, recovery.die(figure, wounds)))
        elif knockout and knockout.kind:
            wounds.condition, wounds.out_for = knockout.kind, knockout.phases * IMPULSES_IN_PHASE
            text = f"{figure.name} is down, {knockout.kind} for {duration_text(wounds.out_for)}"
            fallen.append((figure, text))
        elif is_crippling and not wounds.out_for:
            fallen.append((figure, _cripple(figure, wounds)))
    roster.take_down(play, fallen)
