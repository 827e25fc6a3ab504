"""Help, drawn from the verbs' declarations, and `odds`, which tries any verb out."""

from actioncount.campaign.play import Play
from actioncount.commands.parser.args import Args
from actioncount.commands.parser.language import Command, Language, carry_out, language_of
from actioncount.commands.parser.reader import Reader
from actioncount.commands.parser.verb import Slot, Topic, Verb, anything_left
from actioncount.errors import Refusal
from actioncount.text import columns

HELP = Topic("Rules and help")


def verbs_by_topic(language: Language) -> dict[str, list[Verb]]:
    topics: dict[str, list[Verb]] = {}
    for verb in language.verbs.values():
        topics.setdefault(verb.topic, []).append(verb)
    return topics


def verb_help(verb: Verb) -> list[str]:
    explained = [
        (f"  {slot.usage}", slot.help) for slot in (*verb.slots, *verb.options) if slot.help
    ]
    examples = [f"  {example}" for example in verb.examples]
    return [f"{verb.summary}.", verb.usage, *columns(explained), "For example:", *examples]


def _language(reader: Reader) -> Language:
    return language_of(reader.world.state.system)


def _has_verb(reader: Reader) -> bool:
    reader.offers.append((reader.index, _language(reader).verbs))
    return anything_left(reader)


def _read_command(reader: Reader) -> Command:
    if reader.index > 1:
        raise Refusal("`odds` goes before another command, once.")
    return _language(reader).read_command(reader)


_VERB = Slot(
    "COMMAND", lambda reader: reader.pick("a command", _language(reader).verbs), fits=_has_verb
)
_COMMAND = Slot("COMMAND...", _read_command)


@HELP.verb(
    "odds",
    "Show any command's chances, and change nothing",
    _COMMAND,
    examples=["odds next"],
    question=True,
)
def _odds(play: Play, args: Args) -> None:
    verb, _ = args[_COMMAND]
    if play.previewing and not verb.previewed:
        play.remarks.append(verb.summary)
        return
    play.previewing = True
    carry_out(play, args[_COMMAND])
    for event in play.events:
        event.text = f"If run: {event.text}"


@HELP.verb(
    "help",
    "List the commands, or explain one",
    _VERB,
    examples=["help", "help check"],
    question=True,
    previewed=False,
)
def _help(play: Play, args: Args) -> None:
    verb = args.get(_VERB)
    play.fields["help"] = verb and verb.name
    if verb:
        play.remarks += verb_help(verb)
        return
    for topic, verbs in verbs_by_topic(language_of(play.state.system)).items():
        play.remarks += [topic, *(f"  {verb.name:9} {verb.summary}" for verb in verbs)]
