"""Each character's attempt to identify a target, from count to count."""

from functools import partial

from actioncount.campaign import knowledge
from actioncount.campaign.entry import PARTY, EventKind
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.map import facing, sketching
from actioncount.campaign.phoenix.senses import contacts, situation
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.attacks import Aim
from actioncount.campaign.records.senses import Attempt
from actioncount.campaign.state import Figure
from actioncount.campaign.system import Owed, system_of
from actioncount.campaign.tasks import require_able
from actioncount.errors import Refusal
from actioncount.rules.phoenix import identification, percentile
from actioncount.rules.roll import IdentifyRoll, Part, RollKind
from actioncount.rules.tiers import reaches
from actioncount.rules.working import needs_text, result_text


def live_attempt(figure: Figure) -> Attempt | None:
    attempt = figure.here.attempt
    return attempt if attempt and not attempt.done else None


def is_studying(figure: Figure) -> bool:
    """Study takes the action, even in the count in which it succeeds."""
    attempt = figure.here.attempt
    return attempt is not None and attempt.study and (not attempt.done or figure.here.looked)


def is_looking_at(viewer: Figure, subject: Figure) -> bool:
    """Say whether, as far as its player knows, the viewer has the subject in sight."""
    return subject.id in (*viewer.here.sees, *viewer.here.glimpsed) or any(
        isinstance(look, Attempt | Aim)
        and look.target == subject.id
        and not (look.context.secret or (isinstance(look, Aim) and look.blind))
        for look in (viewer.here.attempt, *viewer.here.tasks[:1])
    )


def break_off(play: Play, figure: Figure, why: str) -> None:
    attempt, figure.here.attempt = figure.here.attempt, None
    if attempt is None or attempt.done:
        return
    target = play.state.figures[attempt.target]
    lost = f" and the +{attempt.bonus}" if attempt.bonus else ""
    told = f"{figure.name} loses track of {knowledge.label(figure, target)}"
    play.log(
        EventKind.IDENTIFY,
        f"{figure.name} loses track of {target.name}{lost} ({why})",
        figure,
        target,
        told=None if attempt.context.secret else knowledge.to_player(figure, told),
        secret=attempt.context.secret,
    )


def prepare(world: World, spotter: Figure, attempt: Attempt) -> IdentifyRoll:
    target = world.state.figures[attempt.target]
    skill = identification.skill_for(target.kind)
    parts = situation.seeing_parts(world, spotter, target, skill, attempt.context)
    if attempt.bonus:
        parts.append(Part("time spent", attempt.bonus, "+1 a count watching, +2 studying"))
    roll = percentile.prepare(
        world.book, IdentifyRoll, RollKind.IDENTIFY, spotter, parts, skill=skill, target=target.name
    )
    roll.bonus = attempt.bonus
    return roll


def begin(play: Play, spotter: Figure, attempt: Attempt) -> IdentifyRoll:
    """Start an attempt, or carry one on with its bonus; return its next roll's odds."""
    require_able(spotter)
    system_of(play).require_actions(play, spotter)
    target = play.state.figures[attempt.target]
    if target is spotter:
        raise Refusal(f"{spotter.name} is both spotter and target: name another.")
    if attempt.study and any(task.is_spent for task in spotter.here.tasks[:1]):
        raise Refusal(
            f"{spotter.name} has fired in this count: `watch` now, or study after `next`."
        )
    if (former := spotter.here.attempt) and former.target == target.id:
        attempt.bonus, attempt.tries = former.bonus, former.tries
    else:
        break_off(play, spotter, f"turns to {target.name}")
    contacts.require_seen(play, spotter, target)
    sketching.sight_line(play, spotter, target)
    roll = prepare(play, spotter, attempt)
    spotter.here.attempt = attempt
    if not attempt.context.secret:
        facing.look_round(play, spotter, target)
        contacts.catch_sight(play, spotter, target)
    starts = f"{spotter.name} starts {'studying' if attempt.study else 'watching'}"
    goal = f" until {attempt.until}" if attempt.until != "basic" else ""
    kept = f", keeping +{attempt.bonus}" if attempt.bonus else ""
    told = knowledge.to_player(spotter, f"{starts} {knowledge.label(spotter, target)}")
    play.log(
        EventKind.IDENTIFY,
        f"{starts} {target.name}{goal}{kept}: "
        f"{needs_text(roll)}{situation.fallback_text(spotter, roll)}",
        spotter,
        target,
        told=None if attempt.context.secret else told,
        secret=attempt.context.secret,
    )
    return roll


def owed(world: World) -> list[Owed[IdentifyRoll]]:
    return [
        Owed(
            figure,
            RollKind.IDENTIFY,
            partial(_prepare_owed, world, figure, attempt),
            partial(_settle, figure, attempt),
            attempt.context.secret,
        )
        for figure in world.figures
        if (attempt := live_attempt(figure))
        and not figure.here.looked
        and counts.acts(world, figure)
    ]


def _prepare_owed(world: World, spotter: Figure, attempt: Attempt) -> list[IdentifyRoll]:
    return [prepare(world, spotter, attempt)]


def _settle(spotter: Figure, attempt: Attempt, play: Play, rolls: list[IdentifyRoll]) -> None:
    play.dice.expect_at_most(1)
    roll, target = percentile.throw(rolls[0], play.dice), play.state.figures[attempt.target]
    roll.tier = tier = identification.tier_of(roll.margin)
    known_as, before = knowledge.label(spotter, target), spotter.here.knows.get(target.id, "none")
    if roll.success or not attempt.context.secret:
        contacts.catch_sight(play, spotter, target, tier)
    improved = spotter.here.knows.get(target.id, "none") != before
    spotter.here.looked = True
    attempt.tries += 1
    attempt.done = reaches(tier, attempt.until)

    looks = f"{spotter.name} {'studies' if attempt.study else 'watches'}"
    seen = knowledge.impression(target, tier, knowledge.contact_of(spotter, target).seems)
    if roll.success:
        finding = f": {tier}, {seen}"
    else:
        finding = f": {seen}" if before == "none" and "none" in target.descriptions else ""
    told = f"{looks} {known_as}: {result_text(roll)}{finding if roll.success else ''}"
    if attempt.context.secret:
        made_out = knowledge.impression_on(spotter, target, tier)
        told = f"{spotter.name} makes out {made_out}" if improved else ""
    play.log(
        EventKind.IDENTIFY,
        f"{looks} {target.name}: {result_text(roll)}{finding}",
        spotter,
        target,
        rolls=rolls,
        told=knowledge.to_player(spotter, told) if told else None,
        secret=attempt.context.secret,
        alert=improved or attempt.done,
    )


def accrue(figure: Figure) -> None:
    """Close a count in which the figure acted."""
    attempt = figure.here.attempt
    if attempt and attempt.done and not figure.here.looked:
        figure.here.attempt = None
    elif attempt:
        studying, watching = identification.STUDYING_BONUS, identification.WATCHING_BONUS
        attempt.bonus += studying if attempt.study else watching


def why_no_roll(world: World, figure: Figure) -> str | None:
    if figure.here.looked:
        return f"{figure.name} has had this count's roll: `next` brings another."
    if live_attempt(figure) and not counts.acts(world, figure):
        return f"{figure.name} has no action in this count, so no roll: `next` moves on."
    return None


def share(play: Play, teller: Figure, target: Figure) -> None:
    """Pass what the teller knows of a target to the whole of the teller's side."""
    tier = teller.here.knows[target.id]
    for figure in play.figures:
        fellow = figure.is_pc if teller.is_pc else figure.side == teller.side
        if fellow and figure.role != "target" and figure is not target:
            knowledge.learn(figure, target, tier)
            contacts.pass_on(play, teller, figure, target)
            if target.id in teller.here.seen_down and target.down:
                knowledge.note_condition(figure, target)
    seen = knowledge.impression(target, tier, knowledge.contact_of(teller, target).seems)
    lead = f"{teller.name} points out" if teller.is_pc else "You are told of"
    told = {
        pc.id: f"{lead} {knowledge.impression_on(pc, target, tier)}"
        for pc in play.party
        if teller.is_pc or pc.side == teller.side
    }
    if teller.is_pc:
        told[PARTY] = f"{lead} {seen}"
    play.log(
        EventKind.IDENTIFY, f"{teller.name} shares {target.name}: {seen}", teller, target, told=told
    )
