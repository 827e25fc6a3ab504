"""What opens over the combat screen: help, palette, forms, sheets and answers."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Protocol

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from actioncount.campaign import story
from actioncount.campaign.entry import Entry
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure
from actioncount.campaign.system import system_of
from actioncount.commands.parser.blanks import Blank
from actioncount.commands.parser.verb import Verb
from actioncount.commands.shared.edits import ROLE
from actioncount.errors import Lacking
from actioncount.report.feed import Item
from actioncount.session import Result, Session
from actioncount.text import quoted
from actioncount.ui.combat.palette import Palette
from actioncount.ui.combat.tray import most_lines
from actioncount.ui.forms.lack_form import Answer, LackForm
from actioncount.ui.forms.verb_form import Filled, VerbForm
from actioncount.ui.review.screen import ReviewScreen
from actioncount.ui.widgets import help as pages
from actioncount.ui.widgets.dialogs import Option, Pager
from actioncount.ui.widgets.hints import overflows, whole_hint
from actioncount.ui.widgets.prompt import Prompt
from actioncount.ui.widgets.sheet import MORE, SheetScreen
from actioncount.ui.widgets.working import working_screen

Deed = Callable[[], Awaitable[object] | None]
"""What choosing an entry of the palette does."""
_LINES_IN_TRAY = 3


class RunWritten(Protocol):
    """Runs a line that a panel wrote, and calls `refused` with the reason if it is turned down."""

    def __call__(self, line: str, refused: Callable[[str], object] | None = None) -> None: ...


def _attempt_in_hand(world: World, spotter: Figure) -> dict[str, str]:
    """Fill a form with the unfinished attempt, so that Enter alone changes how hard they look."""
    attempt = spotter.here.attempt
    if not attempt or attempt.done:
        return {}
    return {
        "Target": quoted(world.state.figures[attempt.target].name),
        "Go on until": attempt.until,
    }


class _Outcome(Pager[str]):
    """What a command has just changed. It closes with the line that takes that back, if asked."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+z", "undo")]

    def __init__(self, line: str, result: Result, prompt: Prompt) -> None:
        super().__init__(line, whole_hint("odds", result.lines))
        self._prompt = prompt

    def key_hints(self) -> list[tuple[str, str]]:
        return [*super().key_hints(), ("^Z", "undo")]

    def on_key(self, event: events.Key) -> None:
        """It opens unasked, so the next command may be under way: pass that to the prompt."""
        if event.character and event.character.isalnum():
            event.stop()
            self._prompt.insert_text_at_cursor(event.character)
            self.finish(None)

    def action_undo(self) -> None:
        self.finish("undo")


@dataclass
class Panels:
    app: App[None]
    session: Session
    prompt: Prompt
    run: RunWritten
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
        self.app.push_screen(Pager(self.prompt.value.strip() or "In full", whole_hint(kind, texts)))

    def review(self) -> None:
        self.app.push_screen(ReviewScreen(self.session))

    def form(self, verb: str, given: Mapping[str, str] | None = None, refusal: str = "") -> None:
        """Open a verb's form. If its line is refused, it opens again as it was, and says why."""

        def closed(filled: Filled | None) -> None:
            if filled:
                self.run(filled.line, partial(self.form, verb, filled.texts))

        form = VerbForm(self.session, self.session.language.verbs[verb], given or {}, refusal)
        self.app.push_screen(form, closed)

    def add(self) -> None:
        self.form("add", {ROLE.label: "pc"})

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
        if verb == MORE:
            forms = self._forms_for(figure)
            self.app.push_screen(Palette(figure.name, forms, forms), self._do)
        elif verb in ("check", "set", "study", "watch"):
            self._form_for(self.session.language.verbs[verb], figure)
        else:
            self.run(f"{verb} {quoted(figure.name)}")

    def _form_for(self, verb: Verb, figure: Figure) -> None:
        given = {Blank(verb.slots[0], is_option=False).label: f"{quoted(figure.name)} "}
        if verb.name in ("study", "watch"):
            given |= _attempt_in_hand(self.session.world, figure)
        self.form(verb.name, given)

    def _forms_for(self, figure: Figure) -> list[Option[Deed]]:
        return [
            Option(verb.name, partial(self._form_for, verb, figure), verb.summary)
            for verb in self.session.language.verbs.values()
            if verb.slots and verb.slots[0].usage.startswith("WHO")
        ]

    def answer(self, line: str, result: Result) -> bool:
        """Open a panel for an answer too big to show above the prompt; say whether one opened."""
        if character := result.fields.get("character"):
            self.sheet(next(f for f in self.session.world.figures if f.name == character["name"]))
        elif "help" in result.fields:
            self._help_on(self.session.language.verbs.get(result.fields["help"]))
        elif self._fits_in_tray(result):
            return False
        elif result.entry:
            self.app.push_screen(_Outcome(line, result, self.prompt), self._run_if_given)
        elif result.rolls:
            self.app.push_screen(Pager(line, whole_hint("odds", result.lines)))
        else:
            self.app.push_screen(Pager(line, lambda _: [[(text, "")] for text in result.lines]))
        return True

    def _fits_in_tray(self, result: Result) -> bool:
        if result.entry and not result.entry.replaces:  # The rest of it is in the log.
            width, height = self.app.size
            return not overflows("notice", result.remarks, width, most_lines(height) - 1)
        return len(result.lines) <= _LINES_IN_TRAY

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
        forms: list[Option[Deed]] = [
            Option(name, partial(self.form, name), v.summary) for name, v in verbs.items()
        ]
        options += forms
        options += [Option(f.name, partial(self.sheet, f), "sheet") for f in world.figures]
        options += [
            Option(name, partial(self.run, f"scene {quoted(name)}"), "return to this scene")
            for name in world.state.paused
        ]
        self.app.push_screen(Palette("Commands", options, forms), self._do)

    async def _do(self, deed: Deed | None) -> None:
        if deed and (pending := deed()):
            await pending
