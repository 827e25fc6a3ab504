"""The pane that tells a player what her character is doing and knows."""

from actioncount.campaign.view import PlayerView
from actioncount.report.status import player_sections
from actioncount.ui.widgets.canvas import Canvas
from actioncount.ui.widgets.lines import Line, clip, sections

_URGENT = ("Doing", "Knows", "Heard", "You", "Weapon")


def whole(view: PlayerView, width: int) -> list[Line]:
    return [[(" ", ""), *line] for line in sections(player_sections(view), width - 2)]


def _brief(view: PlayerView, width: int) -> list[Line]:
    """Return one line for each heading that bears on her next order."""
    items = dict(player_sections(view))
    if len(view.knows) > 1:
        items["Knows"] = [
            # In lower case, as on the map, where capitals are the party.
            f"{each.letter.lower() or each.seen_as} {each.where}".strip()
            for each in view.knows
        ]
    return [
        [(f" {name:7}", "accent"), (clip(" · ".join(items[name]), width - 9), "")]
        for name in _URGENT
        if name in items
    ]


class Summary(Canvas):
    def __init__(self, view: PlayerView) -> None:
        super().__init__()
        self.view = view
        self.is_under_map = False

    def draw(self, width: int, height: int) -> list[Line]:
        lines = whole(self.view, width)
        if len(lines) <= height:
            return lines
        if self.is_under_map:
            return _brief(self.view, width)
        return [*lines[: height - 1], [(" F1 shows the rest", "dim")]]
