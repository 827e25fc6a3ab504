"""Giving care: at once, or by a medic who takes time over it."""

from actioncount.campaign import knowledge, tasks
from actioncount.campaign.entry import EventKind
from actioncount.campaign.phoenix.between import between
from actioncount.campaign.phoenix.wounds import recovery
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.wounds import Aid
from actioncount.campaign.state import Figure
from actioncount.rules.phoenix.catalog import CARE
from actioncount.rules.phoenix.sight import hexes_text


def give(play: Play, patient: Figure, care: str | None, medic: Figure | None = None) -> None:
    """With no `care` named it is first aid, unless the patient has had better."""
    if not (wounds := patient.wounds):
        return
    wounds.care = care or max(wounds.care, "first aid", key=CARE.index)
    prognosis = recovery.prognosis_text(play, patient).removeprefix(f"{wounds.care}: ")

    def text(giver: str) -> str:
        return f"{patient.name}, {wounds.care}{giver and f' from {giver}'}: {prognosis}"

    told = knowledge.to_player(patient, text(knowledge.label(patient, medic) if medic else ""))
    play.log(
        EventKind.WOUND,
        text(medic.name if medic else ""),
        patient,
        *filter(None, [medic]),
        told=told,
    )


def hindrance(world: World, medic: Figure, patient: Figure) -> str | None:
    """Off the map, the referee is trusted to know that they are together."""
    if not patient.wounds or patient.is_dead:
        return f"{patient.name} is {'dead' if patient.is_dead else 'not wounded'}"
    line = between(world, medic, patient)
    if line.ends and (length := line.required_hexes()) > 1:
        return f"{patient.name} is {hexes_text(length)} away"
    return None


def before_action(play: Play, medic: Figure, task: Aid) -> None:
    if reason := hindrance(play, medic, play.state.figures[task.patient]):
        tasks.cancel(play, medic, [task], reason)


def finish(play: Play, medic: Figure, task: Aid) -> None:
    give(play, play.state.figures[task.patient], task.care or None, medic)
