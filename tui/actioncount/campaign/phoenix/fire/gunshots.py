"""Who hears the shots that were fired in a count."""

from actioncount.campaign.phoenix.senses import hearing
from actioncount.campaign.play import Play, World
from actioncount.campaign.records.context import Context
from actioncount.campaign.records.senses import Noise
from actioncount.campaign.state import Figure


def sound_shots(play: Play) -> None:
    """Roll for those who have not yet heard each shooter who fired in this count."""
    reports = [(figure, figure.here.report) for figure in play.figures if figure.here.report]
    sides = {shooter.side for shooter, _ in reports}
    others = {side: [f.id for f in play.figures if f.side != side] for side in sides}
    for shooter, report in reports:
        listeners, heard = others[shooter.side], shooter.here.heard_by
        if hearing.is_sensed(play, shooter):  # The direction is kept fresh, once a phase.
            heard = [each for each in listeners if _heard_this_phase(play, each, shooter, report)]
        noise = Noise(shooter.id, report, Context(), listeners=listeners, heard=heard)
        hearing.sound_by_itself(play, noise, f"shot (as {report})")
        shooter.here.report = None
        shooter.here.heard_by = list(dict.fromkeys([*shooter.here.heard_by, *noise.heard]))


def _heard_this_phase(world: World, listener: int, shooter: Figure, report: str) -> bool:
    wanted = (shooter.id, report, world.scene.clock[0])
    sounds = world.state.figures[listener].here.sounds
    return any((each.source, each.sound, each.phase) == wanted for each in sounds)
