"""The form that creates a campaign."""

from collections.abc import Mapping
from pathlib import Path

from actioncount import SYSTEM_NAMES, session
from actioncount.campaign.ruleset import Ruleset, Switch, ruleset_named
from actioncount.errors import Refusal
from actioncount.storage import library
from actioncount.text import clean
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Choice, Form
from actioncount.ui.widgets.hints import hint_lines
from actioncount.ui.widgets.lines import Line, hanging, paragraph, rule

_NAME = "What the campaign is called in the list. It is also the name of its folder."
_LATER = (
    "If in doubt, leave these as they are. All but the name and the rules can be changed later."
)


def _label(switch: Switch) -> str:
    return switch.label or switch.title


class NewCampaignForm(Form[Path]):
    def __init__(self, saves: Path) -> None:
        self._saves, self._problem = saves, ""
        self._systems = {system.title: system for system in map(ruleset_named, SYSTEM_NAMES)}
        fields: dict[str, Field | Choice] = {"Name": Field(), "Rules": Choice(list(self._systems))}
        for system in self._systems.values():
            fields |= {
                _label(switch): Choice(sorted(switch.choices, key=switch.offered.__ne__))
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
                self.rows[_label(switch)].display = system is self._system
        super().changed()

    def describe(self, width: int) -> list[Line]:
        if self._problem:
            return [rule(width), *hint_lines("problem", [self._problem], width, 4)]
        about, meanings = self._explanation()
        lines = [rule(width), *paragraph(about, width)]
        for choice, meaning in meanings.items():
            lines += hanging([(f"{choice}: ", "accent")], meaning, width)
        return [*lines, [], *paragraph(_LATER, width, "dim")]

    def _explanation(self) -> tuple[str, Mapping[str, str]]:
        """Return what the field with the focus decides, and what each of its choices means."""
        for switch in self._system.switches.values():
            if self.focused is self.fields[_label(switch)]:
                return switch.about, switch.choices
        games = {title: system.about for title, system in self._systems.items()}
        return (
            ("Which game you are running.", games)
            if self.focused is self.fields["Rules"]
            else (_NAME, {})
        )

    def on_descendant_focus(self) -> None:
        self.outlook.redraw()

    def submit(self) -> None:
        switches = {
            name: self.value(_label(switch)) for name, switch in self._system.switches.items()
        }
        try:
            folder = library.new_folder(self._saves, self.value("Name"))
            session.create(folder, self._system.name, switches)
        except Refusal as refusal:
            self._problem = clean(str(refusal))
            self.outlook.redraw()
        else:
            self.finish(folder)
