"""The form that creates a campaign."""

from pathlib import Path

from actioncount import SYSTEM_NAMES, session
from actioncount.campaign.ruleset import Ruleset, Switch, ruleset_named
from actioncount.errors import Refusal
from actioncount.storage import library
from actioncount.text import clean
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Choice, Form
from actioncount.ui.widgets.hints import hint_lines
from actioncount.ui.widgets.lines import Line, paragraph, rule


def _meaning(switch: Switch, setting: str) -> str:
    """Describe the setting chosen; for one that is off, say what turning it on would do."""
    shown = "on" if setting == "off" else setting
    return f"{switch.title}{', if on' if setting == 'off' else ''}: {switch.choices[shown]}."


class NewCampaignForm(Form[Path]):
    def __init__(self, saves: Path) -> None:
        self._saves, self._problem = saves, ""
        self._systems = {system.title: system for system in map(ruleset_named, SYSTEM_NAMES)}
        fields: dict[str, Field | Choice] = {"Name": Field(), "Rules": Choice(list(self._systems))}
        for system in self._systems.values():
            fields |= {
                switch.title: Choice(sorted(switch.choices, key=switch.offered.__ne__))
                for switch in system.switches.values()
            }
        super().__init__("New campaign", fields)

    @property
    def _system(self) -> Ruleset:
        return self._systems[self.value("Rules")]

    def on_mount(self) -> None:
        self.changed()

    def changed(self) -> None:
        self._problem = ""
        for system in self._systems.values():
            for switch in system.switches.values():
                self.rows[switch.title].display = system is self._system
        super().changed()

    def describe(self, width: int) -> list[Line]:
        if self._problem:
            return [rule(width), *hint_lines("problem", [self._problem], width, 4)]
        switches = self._system.switches.values()
        meanings = [_meaning(s, self.value(s.title)) for s in switches]
        texts = [*meanings, "The `rule` command changes these later."]
        return [rule(width), *(line for text in texts for line in paragraph(text, width, "dim"))]

    def submit(self) -> None:
        switches = {
            name: self.value(switch.title) for name, switch in self._system.switches.items()
        }
        try:
            folder = library.new_folder(self._saves, self.value("Name"))
            session.create(folder, self._system.name, switches)
        except Refusal as refusal:
            self._problem = clean(str(refusal))
            self.outlook.redraw()
        else:
            self.finish(folder)
