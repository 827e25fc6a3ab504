"""The clock and the roster in plain text and as JSON, for the referee or a player."""

from typing import Any

from actioncount.campaign import sheet
from actioncount.campaign.calendar import moment_text
from actioncount.campaign.clock import owed_text
from actioncount.campaign.play import World
from actioncount.campaign.system import Section, system_of
from actioncount.campaign.view import Member, PlayerView, Sighting
from actioncount.text import columns


def referee_lines(name: str, world: World) -> list[str]:
    system = system_of(world)
    heading = [name, world.scene.name, system.clock_text(world), system.conditions_text(world)]
    rows = []
    for figure in world.figures:
        glance = sheet.glance(world, figure)
        rows.append(
            (
                ("> " if system.acts(world, figure) else "  ") + figure.name,
                figure.side,
                "/".join(map(str, glance.actions)),
                str(sheet.doing(world, figure)),
                glance.weapon,
                glance.tally,
                "; ".join(map(str, glance.attention)),
            )
        )
    owed = ", ".join(f"{each.figure.name} {owed_text(each)}" for each in system.owed(world))
    idle = ", ".join(figure.name for figure in sheet.idle_players(world))
    waiting = [f"{label}: {names}" for label, names in (("Owed", owed), ("Idle", idle)) if names]
    return [" · ".join(filter(None, heading)), *columns(rows), *waiting]


def referee_json(name: str, world: World) -> dict[str, Any]:
    return {
        "campaign": name,
        "system": world.ruleset.name,
        "rules": {switch: world.switch(switch) for switch in world.ruleset.switches},
        "scene": world.scene.name,
        "paused": list(world.state.paused),
        "clock": world.scene.clock,
        "time": moment_text(world.state.time, seconds=True) or None,
        "away": {each.figure.name: each.scene for each in world.state.away.values()},
        "characters": [sheet.facts(world, figure) for figure in world.figures],
        "idle": [figure.name for figure in sheet.idle_players(world)],
        "owed": [
            {"who": each.figure.name, "kind": each.kind, "needs": owed_text(each)}
            for each in system_of(world).owed(world)
        ],
    }


def _member_text(member: Member) -> str:
    if member.down:
        return f"{member.name} (down)"
    if member.owes_roll:
        return f"{member.name} (to roll)"
    return f"{member.name} (acts)" if member.acting else member.name


def _sighting_text(sighting: Sighting) -> str:
    letter = f"[{sighting.letter}] " if sighting.letter else ""
    return ", ".join(
        filter(None, [letter + sighting.seen_as, "down" if sighting.down else "", sighting.where])
    )


def player_sections(view: PlayerView) -> list[Section]:
    sections = [
        ("Party", [_member_text(member) for member in view.party]),
        ("Doing", [*filter(None, [view.attempt]), *view.tasks]),
        ("Knows", [_sighting_text(each) for each in view.knows]),
        *view.situation,
        *view.sheet,
    ]
    return [section for section in sections if section[1]]


def player_owed_text(view: PlayerView) -> str:
    return ", ".join(
        f"{owed.kind} roll" + (f", needs {owed.needs}" if owed.needs else "") for owed in view.owed
    )


def player_lines(name: str, view: PlayerView) -> list[str]:
    heading = f"{name} · {view.seat or 'the party'} · {view.clock_text}"
    owed = [f"You owe: {player_owed_text(view)}"] if view.owed else []
    return [heading, *sheet.sections_text(player_sections(view)), *owed]
