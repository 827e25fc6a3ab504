"""How a verb is declared, and how a line is read against the declaration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from actioncount.campaign.play import Journal, Play, World
from actioncount.commands.parser.args import Args, Key
from actioncount.commands.parser.reader import Reader, Unfinished
from actioncount.errors import Refusal
from actioncount.text import fold

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Read = Callable[[Reader], T]


@dataclass(frozen=True, eq=False)
class Slot(Key[T_co]):
    """A part of a command. A verb's `slots` come in order, and its `options` in any order."""

    read: Read[T_co] | None = None
    help: str = ""
    leads: Callable[[World], Mapping[str, Read[T_co]]] | None = None
    """For an option: the phrases that begin it, and how to read what follows each."""
    fits: Callable[[Reader], bool] | None = None
    """For an option with no leads, or a slot that may be left out: whether it comes next."""
    repeats: bool = False
    label: str = ""
    """Its field's name in a form, where the first word of the usage would not tell a newcomer."""
    form_help: str = ""
    """What a form says of it, where `help` speaks in the usage's terms, which a form hides."""
    from_log: Callable[[Journal, Args], Mapping[str, str]] | None = None
    """What a form offers from the log, given the earlier slots: each text, under its label."""


@dataclass(frozen=True)
class Constant(Generic[T]):
    """Reads nothing. Phrases with equal constants are synonyms, and so never ambiguous."""

    value: T

    def __call__(self, reader: Reader) -> T:
        return self.value


def keyword(
    usage: str, help: str, read: Read[T], repeats: bool = False, label: str = ""
) -> Slot[T]:
    """An option that its first word begins, such as "range HEXES"."""
    return Slot(usage, None, help, lambda _: {usage.split()[0]: read}, repeats=repeats, label=label)


def flag(phrase: str, help: str, label: str = "") -> Slot[bool]:
    return Slot(phrase, None, help, lambda _: {phrase: Constant(True)}, label=label)


def choice(
    usage: str,
    help: str,
    phrases: Callable[[World], Mapping[str, T]],
    repeats: bool = False,
    label: str = "",
) -> Slot[T]:
    """An option that is one of a set of phrases, such as a table's rows."""

    def leads(world: World) -> dict[str, Read[T]]:
        return {phrase: Constant(value) for phrase, value in phrases(world).items()}

    return Slot(usage, None, help, leads, repeats=repeats, label=label)


def anything_left(reader: Reader) -> bool:
    return not reader.done


Handler = Callable[[Play, Args], None]


class Seated(NamedTuple):
    """A verb as a player types it for her own character, who fills its first slot."""

    examples: Sequence[str]
    options: Sequence[Slot[Any]] = ()
    summary: str = ""
    """By default the referee's."""


@dataclass(frozen=True)
class Verb:
    name: str
    topic: str
    summary: str
    slots: Sequence[Slot[Any]]
    options: Sequence[Slot[Any]]
    examples: Sequence[str]
    handler: Handler
    question: bool = False
    """It changes nothing, and leaves no entry."""
    previewed: bool = True
    """It is quick and safe enough to be tried out at every keystroke."""
    seated: Seated | None = None
    implied: Slot[Any] | None = None
    """In a player's language, the slot that her character fills."""

    @property
    def usage(self) -> str:
        slots = (f"[{slot.usage}]" if slot.fits else slot.usage for slot in self.slots)
        return " ".join([self.name, *slots, *(f"[{option.usage}]" for option in self.options)])


class Topic:
    """A group of verbs, under one heading in the help."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.verbs: list[Verb] = []

    def verb(
        self,
        name: str,
        summary: str,
        *slots: Slot[Any],
        options: Sequence[Slot[Any]] = (),
        examples: Sequence[str],
        question: bool = False,
        previewed: bool = True,
        seated: Seated | None = None,
    ) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            verb = Verb(
                name,
                self.name,
                summary,
                slots,
                options,
                examples,
                handler,
                question,
                previewed,
                seated,
            )
            self.verbs.append(verb)
            return handler

        return declare


def read_args(
    reader: Reader,
    slots: Sequence[Slot[Any]],
    options: Sequence[Slot[Any]],
    *,
    partial: bool = False,
    implied: Slot[Any] | None = None,
) -> Args:
    """With `partial`, stop at the first word that is no option, and leave it for the caller."""
    args = Args()
    if implied and (actor := reader.world.actor):
        args.add(implied, [actor])
        reader.skip_name(actor.name)
    own_leads = leads_of(options, reader.world)
    outer = (reader.args, reader.leads) if partial else None
    reader.args, reader.leads = args, {**(outer[1] if outer else {}), **own_leads}
    for slot in slots:
        read_slot(reader, args, slot)
    while read_option(reader, args, options, own_leads):
        pass
    if outer:
        reader.args, reader.leads = outer
    elif not reader.done:
        verb = reader.verb
        advice = f"`help {verb}` shows what is; a name with spaces goes in quotes."
        if any(fold(figure.name) == reader.peek() for figure in reader.world.figures):
            advice = f"join several names with commas, or see `help {verb}`."
        if reader.at_number() and "roll" in own_leads:
            number = reader.peek().lstrip("+-")[:9]
            advice = f"a modifier has a sign (+{number} or -{number}), and dice follow `roll`."
            if hint := next((word for word in ("aim", "range") if word in own_leads), None):
                advice = f"{advice[:-1]}; or did you mean `{hint} {number}`?"
        # For `wood wall`, name the kinds of wall, and not a word that looks like `wood`.
        if kinds := [lead for lead in own_leads if lead.endswith(f" {reader.peek(1)}")]:
            raise reader.unknown(f"part of `{verb}`", kinds)
        raise reader.unknown(f"part of `{verb}`", list(own_leads), advice)
    return args


def leads_of(options: Sequence[Slot[Any]], world: World) -> dict[str, tuple[Slot[Any], Read[Any]]]:
    """Return each phrase that begins an option, with the option and how to read the rest."""
    return {
        phrase: (option, read)
        for option in options
        if option.leads
        for phrase, read in option.leads(world).items()
    }


def read_slot(reader: Reader, args: Args, slot: Slot[Any]) -> None:
    if slot.read and (slot.fits is None or slot.fits(reader)):
        args.add(slot, slot.read(reader))


def read_option(
    reader: Reader,
    args: Args,
    options: Sequence[Slot[Any]],
    leads: Mapping[str, tuple[Slot[Any], Read[Any]]],
) -> bool:
    for option in options:
        if option.read and option.fits and option.fits(reader):
            reader.offers.append((reader.index, leads))
            args.add(option, option.read(reader), repeats=option.repeats)
            return True
    start = reader.index
    found = reader.match("an option", reader.leads)
    # "from" is not passed over, or `shoot ... from cover` would put the target in cover.
    if found is None and reader.peek(1) and reader.skip("at", "in", "with"):
        found = reader.match("an option", reader.leads)
    if found is None or found not in leads.values():
        reader.index = start
        return False
    option, read = found
    args.add(option, read(reader), repeats=option.repeats)
    return True


def unfinished(verb: Verb | None, stop: Unfinished) -> Refusal:
    if verb is None:
        return Refusal("Type a command: `help` lists them.")
    return Refusal(f"`{verb.name}` needs {stop.wanted}, as in `{verb.examples[0]}`.")
