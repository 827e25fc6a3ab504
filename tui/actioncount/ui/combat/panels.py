"""What opens over the combat screen: help, palette, forms, sheets and answers."""

import sys
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from actioncount.campaign import story
from actioncount.campaign.entry import Entry
from actioncount.campaign.state import Figure
from actioncount.campaign.system import system_of
from actioncount.commands.parser.verb import Verb
from actioncount.commands.shared.edits import ROLE
from actioncount.errors import Lacking
from actioncount.report.feed import Item
from actioncount.session import Result, Session
from actioncount.text import quoted
from actioncount.ui.forms.lack_form import Answer, LackForm
from actioncount.ui.forms.verb_form import VerbForm
from actioncount.ui.review.screen import ReviewScreen
from actioncount.ui.widgets import help as pages
from actioncount.ui.widgets.canvas import Painter
from actioncount.ui.widgets.dialogs import Chooser, Option, Pager
from actioncount.ui.widgets.hints import hint_lines
from actioncount.ui.widgets.prompt import Prompt
from actioncount.ui.widgets.sheet import MORE, SheetScreen
from actioncount.ui.widgets.working import working_screen

Deed = Callable[[], Awaitable[object] | None]
"""What choosing an entry of the palette does."""
_LINES_IN_TRAY = 3


def _whole(kind: str, texts: list[str]) -> Painter:
    return lambda width: hint_lines(kind, texts, width, sys.maxsize)


class _Outcome(Pager[str]):
    """What a command has just changed. It closes with the line that takes that back, if asked."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+z", "undo")]

    def key_hints(self) -> list[tuple[str, str]]:
        return [*super().key_hints(), ("^Z", "undo")]

    def action_undo(self) -> None:
        self.finish("undo")


@dataclass
class Panels:
    app: App[None]
    session: Session
    prompt: Prompt
    run: Callable[[str], None]
    has_map: Callable[[], bool]

    def _run_if_given(self, line: str | None) -> None:
        if line:
            self.run(line)

    def _begin_line(self, text: str) -> None:
        self.prompt.put(text)
        self.prompt.focus()

    def help(self) -> None:
        """Explain the command being typed, or else everything."""
        self._help_on(self.session.language.verb_begun(self.session.world, self.prompt.value))

    def _help_on(self, verb: Verb | None) -> None:
        if verb:
            self.app.push_screen(Pager(verb.name, partial(pages.verb_page, verb)))
        else:
            title = f"Help · {self.session.world.ruleset.title}"
            page = partial(pages.help_page, self.session.language, self.has_map())
            self.app.push_screen(Pager(title, page))

    def map_help(self) -> None:
        self.app.push_screen(Pager("The map", pages.map_page))

    def hint(self, kind: str, texts: list[str]) -> None:
        """Show all that the tray has to say."""
        self.app.push_screen(Pager(self.prompt.value.strip() or "In full", _whole(kind, texts)))

    def review(self) -> None:
        self.app.push_screen(ReviewScreen(self.session))

    def form(self, verb: str, given: Mapping[str, str] | None = None) -> None:
        form = VerbForm(self.session, self.session.language.verbs[verb], given or {})
        self.app.push_screen(form, self._run_if_given)

    def add(self) -> None:
        self.form("add", {ROLE.usage: "pc"})

    def check(self) -> None:
        self.form("check")

    def ask(self, line: str, lacking: Lacking, carry_on: Callable[[str, str], object]) -> None:
        """Ask for what the line lacks, then pass on the command that gives it, and the line."""

        def answered(answer: Answer | None) -> None:
            if answer:
                self.prompt.call_later(carry_on, *answer)

        self.app.push_screen(LackForm(self.session, line, lacking), answered)

    def amend(self, entry: Entry | None, replacement: str = "") -> None:
        entry = entry or next(story.amendable(self.session.store), None)
        self._begin_line(
            f"amend {entry.number} {replacement or entry.command}" if entry else "amend"
        )

    def working(self, item: Item) -> None:
        self.app.push_screen(working_screen(item, self.session.store.history))

    def sheet(self, figure: Figure) -> None:
        offers = self.session.language.verbs.__contains__
        self.app.push_screen(
            SheetScreen(lambda: self.session.world, figure, offers), self._from_sheet
        )

    def _from_sheet(self, asked: tuple[str, Figure] | None) -> None:
        if asked is None:
            self.prompt.focus()
            return
        verb, figure = asked
        line = f"{verb} {quoted(figure.name)}"
        if verb == MORE:
            self.app.push_screen(Chooser(figure.name, self._forms_for(figure)), self._do)
        elif verb in ("check", "set"):
            self._form_for(self.session.language.verbs[verb], figure)
        elif verb in ("study", "watch"):
            self.app.push_screen(self._targets(line, figure), self._run_if_given)
        else:
            self.run(line)

    def _form_for(self, verb: Verb, figure: Figure) -> None:
        self.form(verb.name, {verb.slots[0].usage: quoted(figure.name)})

    def _forms_for(self, figure: Figure) -> list[Option[Deed]]:
        return [
            Option(verb.name, partial(self._form_for, verb, figure), verb.summary)
            for verb in self.session.language.verbs.values()
            if verb.slots and verb.slots[0].usage.startswith("WHO")
        ]

    def _targets(self, line: str, spotter: Figure) -> Chooser[str]:
        attempt = spotter.here.attempt
        others = [figure for figure in self.session.world.figures if figure.id != spotter.id]
        others.sort(
            key=lambda f: (not attempt or f.id != attempt.target, f.side == spotter.side, f.able)
        )
        # Keep the attempt's `until` tier when the character goes on with the same target.
        goal = {attempt.target: f" until {attempt.until}"} if attempt and not attempt.done else {}
        options = [
            Option(f.name, f"{line} {quoted(f.name)}{goal.get(f.id, '')}", f.side) for f in others
        ]
        return Chooser(f"{line}: which target?", options)

    def answer(self, line: str, result: Result) -> bool:
        """Open a panel for an answer too big to show above the prompt; say whether one opened."""
        if character := result.fields.get("character"):
            self.sheet(next(f for f in self.session.world.figures if f.name == character["name"]))
        elif "help" in result.fields:
            self._help_on(self.session.language.verbs.get(result.fields["help"]))
        elif len(result.lines) <= _LINES_IN_TRAY:
            return False
        elif result.entry:
            self.app.push_screen(_Outcome(line, _whole("odds", result.lines)), self._run_if_given)
        elif result.rolls:
            self.app.push_screen(Pager(line, _whole("odds", result.lines)))
        else:
            self.app.push_screen(Pager(line, lambda _: [[(text, "")] for text in result.lines]))
        return True

    def palette(self) -> None:
        world, verbs = self.session.world, self.session.language.verbs
        options: list[Option[Deed]] = [
            Option(
                f"Roll for {name}",
                partial(self.run, f"roll {quoted(name)}"),
                f"{owed.kind}, owed now",
            )
            for owed in system_of(world).owed(world)[:5]
            if (name := owed.figure.name)
        ]
        steps = [*world.ruleset.periods[:-1], "event"]
        options += [
            Option("Add a character", self.add, "F3"),
            Option("Make a check", self.check, "F4"),
            *(
                Option(
                    f"Next {step}",
                    partial(self.run, f"next {step}"),
                    "F5" if step == "event" else "",
                )
                for step in steps
            ),
            Option("Correct the last command", partial(self.amend, None), "F6"),
            Option("Review the log", self.review, "F2"),
            Option("Dark or light theme", partial(self.app.run_action, "toggle_theme"), "F8"),
            Option("Quit", self.app.exit, "^Q"),
        ]
        if self.has_map():
            act = self.app.screen.run_action
            options += [
                Option("Point at the map", partial(act, "map"), "F7"),
                Option("Show sight, then exposure", partial(act, "overlay"), "F9, on the map"),
                Option("The map's keys and signs", self.map_help, "F1, on the map"),
            ]
        if len(self.app.screen_stack) > 1:
            options.append(Option("Back to the campaigns", partial(self.app.run_action, "leave")))
        options += [Option(name, partial(self.form, name), v.summary) for name, v in verbs.items()]
        options += [Option(f.name, partial(self.sheet, f), "sheet") for f in world.figures]
        options += [
            Option(name, partial(self.run, f"scene {quoted(name)}"), "return to this scene")
            for name in world.state.paused
        ]
        self.app.push_screen(Chooser("Commands", options), self._do)

    async def _do(self, deed: Deed | None) -> None:
        if deed and (pending := deed()):
            await pending
