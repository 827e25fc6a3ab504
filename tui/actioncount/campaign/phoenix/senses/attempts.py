"""Each character's attempt to identify a target, from count to count."""

from functools import partial

from actioncount.campaign import knowledge
from actioncount.campaign.entry import PARTY
from actioncount.campaign.phoenix.clock import counts
from actioncount.campaign.phoenix.senses import situation
from actioncount.campaign.play import Play, World
from actioncount.campaign.roster import break_attempt
from actioncount.campaign.state import Attempt, Figure
from actioncount.campaign.system import Owed
from actioncount.campaign.tasks import has_fired, require_able
from actioncount.errors import Refusal
from actioncount.rules.phoenix import identification, percentile
from actioncount.rules.roll import Part, Roll
from actioncount.rules.working import needs_text, result_text


def live_attempt(figure: Figure) -> Attempt | None:
    attempt = figure.here.attempt
    return attempt if attempt and not attempt.done else None


def prepare(world: World, spotter: Figure, attempt: Attempt) -> Roll:
    target = world.state.figures[attempt.target]
    skill = identification.skill_for(target.kind)
    parts = [
        situation.sense_part(world, spotter, skill),
        *situation.sight_parts(world, spotter, target, attempt.context),
        *situation.effects_on(spotter, skill),
    ]
    if attempt.bonus:
        parts.append(Part("time spent", attempt.bonus, "+1 a count watching, +2 studying"))
    roll = percentile.prepare(
        world.book, "identify", spotter.name, parts, skill=skill, target=target.name
    )
    roll.bonus = attempt.bonus
    return roll


def begin(play: Play, spotter: Figure, attempt: Attempt) -> Roll:
    """Start an attempt, or carry one on with its bonus; return its next roll's odds."""
    require_able(spotter)
    play.system.require_actions(play, spotter)
    target = play.state.figures[attempt.target]
    if target is spotter:
        raise Refusal(f"{spotter.name} is both spotter and target: name another.")
    if attempt.study and has_fired(spotter):
        raise Refusal(
            f"{spotter.name} has fired in this count: `watch` now, or study after `next`."
        )
    if (former := spotter.here.attempt) and former.target == target.id:
        attempt.bonus, attempt.tries = former.bonus, former.tries
    else:
        break_attempt(play, spotter, f"turns to {target.name}")
    roll = prepare(play, spotter, attempt)
    spotter.here.attempt = attempt
    knowledge.learn(spotter, target)
    starts = f"{spotter.name} starts {'studying' if attempt.study else 'watching'}"
    goal = f" until {attempt.until}" if attempt.until != "basic" else ""
    kept = f", keeping +{attempt.bonus}" if attempt.bonus else ""
    told = knowledge.to_player(spotter, f"{starts} {knowledge.label(spotter, target)}")
    play.log(
        "identify",
        f"{starts} {target.name}{goal}{kept}: "
        f"{needs_text(roll)}{situation.fallback_text(spotter, roll)}",
        spotter,
        target,
        told=None if attempt.context.secret else told,
        secret=attempt.context.secret,
    )
    return roll


def owed(world: World) -> list[Owed]:
    return [
        Owed(
            figure,
            "identify",
            partial(_prepare_owed, world, figure, attempt),
            partial(_settle, figure, attempt),
            attempt.context.secret,
        )
        for figure in world.figures
        if (attempt := live_attempt(figure))
        and not figure.here.looked
        and counts.acts(world, figure)
    ]


def _prepare_owed(world: World, spotter: Figure, attempt: Attempt) -> list[Roll]:
    return [prepare(world, spotter, attempt)]


def _settle(spotter: Figure, attempt: Attempt, play: Play, rolls: list[Roll]) -> None:
    play.dice.expect_at_most(1)
    roll, target = percentile.throw(rolls[0], play.dice), play.state.figures[attempt.target]
    roll.tier = tier = identification.tier_of(roll.margin)
    known_as, before = knowledge.label(spotter, target), spotter.here.knows.get(target.id, "none")
    knowledge.learn(spotter, target, tier)
    improved = spotter.here.knows[target.id] != before
    spotter.here.looked = True
    attempt.tries += 1
    attempt.done = identification.reaches(tier, attempt.until)

    looks = f"{spotter.name} {'studies' if attempt.study else 'watches'}"
    seen = knowledge.impression(target, tier)
    if roll.success:
        finding = f": {tier}, {seen}"
    else:
        finding = f": {seen}" if before == "none" and "none" in target.descriptions else ""
    told = f"{looks} {known_as}: {result_text(roll)}{finding if roll.success else ''}"
    if attempt.context.secret:
        told = f"{spotter.name} makes out {seen}" if improved else ""
    play.log(
        "identify",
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
    seen = knowledge.impression(target, tier)
    if teller.is_pc:
        told = {PARTY: f"{teller.name} points out {seen}"}
    else:
        told = {pc.id: f"You are told of {seen}" for pc in play.party if pc.side == teller.side}
    play.log("identify", f"{teller.name} shares {target.name}: {seen}", teller, target, told=told)
