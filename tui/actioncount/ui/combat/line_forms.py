"""Forms that write a command for the referee: adding a character, and making a check."""

from actioncount.campaign.state import Figure
from actioncount.session import Session
from actioncount.text import fold, quoted, title
from actioncount.ui.widgets.field import Field
from actioncount.ui.widgets.form import Choice, Form
from actioncount.ui.widgets.hints import hint_lines
from actioncount.ui.widgets.lines import Line, paragraph, rule

_NONE = "none"


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))


def _after(keyword: str, value: str) -> str:
    return f"{keyword} {value}" if value else ""


class LineForm(Form[str]):
    """Closes with the line to run. If that would be refused, it stays open and says why."""

    def __init__(self, title: str, session: Session, fields: dict[str, Field | Choice]) -> None:
        super().__init__(title, fields)
        self.session = session

    def line(self) -> str:
        raise NotImplementedError

    def describe(self, width: int) -> list[Line]:
        hint = self.session.preview(line := self.line())
        shown = paragraph(f"> {line}", width, "bold")[:2]
        return [rule(width), *shown, *hint_lines(hint.kind, hint.lines, width, 5 - len(shown))]

    def submit(self) -> None:
        if self.session.preview(self.line()).kind in ("odds", "outcome"):
            self.finish(self.line())


def _table_rows(session: Session, name: str) -> list[str]:
    tables = (table for table in session.world.ruleset.tables if table.name == name)
    return [row.name for table in tables for row in session.world.book[table]]


class AddForm(LineForm):
    def __init__(self, session: Session) -> None:
        system = session.world.ruleset
        rollable = " ".join(
            f"{stat.key} 12" for stat in [s for s in system.stats if s.rollable][:5]
        )
        skills = system.skills(session.world.book)
        fields: dict[str, Field | Choice] = {
            "Name": Field(),
            "Played by": Choice(["a player", "the referee"]),
            "How many": Field("1"),
        }
        if troops := _table_rows(session, "troop"):
            fields["Combat Actions"] = Field("1 to 24; or pick troops, or give str agi int load")
            fields["Stock troops"] = Choice([_NONE, *troops])
        fields["Characteristics"] = Field(f"such as: {rollable}")
        fields["Skills"] = Field(f"such as: {skills[0]} 4 {skills[1]} 2")
        if "place" in session.language.verbs:
            fields["Place"] = Field("such as: gate")
        super().__init__("Add a character", session, fields)

    def line(self) -> str:
        if not (name := self.value("Name")):
            return "add"
        many, troop = self.value("How many"), self.value("Stock troops")
        return _joined(
            f"add {quoted(name)}",
            "" if many in ("", "1") else f"x{many}",
            "pc" if self.value("Played by") == "a player" else "",
            "" if troop == _NONE else troop,
            _after("ca", self.value("Combat Actions")),
            self.value("Characteristics"),
            self.value("Skills"),
            _after("at", quoted(self._place())),
        )

    def _place(self) -> str:
        """Expand the start of a known place's name, since Tab does not complete in a form."""
        typed = self.value("Place")
        places = (place.name for place in self.session.world.scene.places.values())
        begun = [name for name in places if typed and fold(name).startswith(fold(typed))]
        return begun[0] if len(begun) == 1 else typed


class CheckForm(LineForm):
    def __init__(self, session: Session, figure: Figure | None = None) -> None:
        self._able = {f.name: f for f in session.world.figures if f.role != "target"}
        self._who, self._skill = (
            Choice(list(self._able), figure.name if figure else None),
            Choice([]),
        )
        fields: dict[str, Field | Choice] = {
            "Who": self._who,
            "Skill": self._skill,
            "Difficulty": Choice(_table_rows(session, "difficulty"), "average"),
            "Modifiers": Field("such as: +2, or any option in `help check`"),
            "Dice": Field("physical dice; leave empty to roll"),
            "Secret": Choice(["no", "yes"]),
        }
        super().__init__("Make a check", session, fields)
        self._offer_skills()

    def _offer_skills(self) -> None:
        self._offered_for = self._who.value
        figure = self._able.get(self._who.value)
        self._skill.offer(self._abilities(figure) if figure else [], self._skill.value)

    def _abilities(self, figure: Figure) -> list[str]:
        """Return the character's own skills, then anything else that `check` accepts for her."""
        lead = f"check {quoted(figure.name)} "
        offered = (
            line.removeprefix(lead).strip('"')
            for line in self.session.complete(lead)
            if line.startswith(lead)
        )
        system = self.session.world.ruleset
        short = {stat.key for stat in system.stats}
        usable = (
            n
            for n in offered
            if n not in short and self.session.preview(lead + quoted(n)).kind == "odds"
        )
        return [title(name) for name in dict.fromkeys([*sorted(figure.skills), *usable])]

    def changed(self) -> None:
        if self._offered_for != self._who.value:
            self._offer_skills()
            self._skill.redraw()
        super().changed()

    def line(self) -> str:
        difficulty, modifiers = self.value("Difficulty"), self.value("Modifiers")
        return _joined(
            "check",
            quoted(self.value("Who")),
            quoted(self.value("Skill").lower()),
            "" if difficulty == "average" else difficulty,
            f"+{modifiers}" if modifiers[:1].isdigit() else modifiers,
            "secret" if self.value("Secret") == "yes" else "",
            _after("roll", self.value("Dice")),
        )
