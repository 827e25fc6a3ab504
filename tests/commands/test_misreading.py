"""A line touches those whom it names and nobody else, whoever is on the roster."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actioncount.campaign.entry import PARTY
from actioncount.commands.parser.language import language_of
from actioncount.text import fold
from tests.support.stage import set_stage
from tests.support.table import Table


@pytest.fixture
def party(phoenix):
    for name in ("Mara", "Theo", "Tom", "Isaac", "Andy", "Runa", '"Mara Young"', "An"):
        phoenix.run(f"add {name} pc ca 4")
    phoenix.run('add Atkins\nadd "The Baron"\nadd "Big Jim"\nadd Jimmy\ntarget Truck')
    return phoenix


def told(table, line):
    (event,) = table.session.execute(line).entry.events
    names = [table.state.figures[player].name for player in event.told]
    return names, next(iter(event.told.values())).removeprefix("Referee, to you: ")


@pytest.mark.parametrize(
    ("line", "players", "text"),
    [
        ("tell to mara hello", ["Mara"], "hello"),
        ("tell mara, the traitor is Theo", ["Mara"], "the traitor is Theo"),
        ("tell mara, is anyone awake", ["Mara"], "is anyone awake"),
        ("tell mara, Atkins is lying", ["Mara"], "Atkins is lying"),
        ("tell mara Theo is lying", ["Mara"], "Theo is lying"),
        ("tell mara: Theo, Tom: both lie", ["Mara"], "Theo, Tom: both lie"),
        ("tell mara:keep low", ["Mara"], "keep low"),
        ("tell mara, theo: get down", ["Mara", "Theo"], "get down"),
        ("tell mara, theo and tom : get down", ["Mara", "Theo", "Tom"], "get down"),
        ("tell mara and theo run now", ["Mara", "Theo"], "run now"),
        ("tell mara You smell smoke", ["Mara"], "You smell smoke"),
        ("tell mara young: hello", ["Mara Young"], "hello"),
        ("tell tom the sign says: keep out", ["Tom"], "the sign says: keep out"),
        ("tell tom, the traitor: Theo", ["Tom"], "the traitor: Theo"),
        ("tell mara, tom, theo except tom: run", ["Mara", "Theo"], "run"),
        ("tell tom but why", ["Tom"], "but why"),
        ("tell tom 12:30 is the hour", ["Tom"], "12:30 is the hour"),
    ],
)
def test_who_is_told_what(party, line, players, text):
    assert told(party, line) == (players, text)


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("tell mara, Theo is lying", "tell Mara: Theo is lying", "tell Mara, Theo: is lying"),
        ("tell tom, run for it", "tell Tom: run for it", "tell Tom, Runa: for it"),
        ("tell tom and run for it", "tell Tom: run for it", "tell Tom, Runa: for it"),
        ("tell tom Theo: a spy", "tell Tom: Theo: a spy", "tell Tom, Theo: a spy"),
        ("tell tom, an owl hoots", "tell Tom: an owl hoots", 'tell Tom, "An": owl hoots'),
    ],
)
def test_a_line_with_two_readings_is_refused_with_both_spellings(party, line, first, second):
    assert f"`{first}` or `{second}`" in party.refused(line)
    assert len(told(party, first)[0]) == 1
    assert len(told(party, second)[0]) == 2


@pytest.mark.parametrize(
    "line", ["party except theo he lies", "everyone but theo he lies", "everyone else: Theo lies"]
)
def test_a_secret_never_reaches_someone_who_may_have_been_left_out(party, line):
    assert "may narrow who is told" in party.refused(f"tell {line}")


@pytest.mark.parametrize(
    "line",
    [
        "effect party but theo dazed -3",
        "do party except for theo, tom dig 4",
        "down party but theo",
    ],
)
def test_except_leaves_someone_out_of_any_group(party, line):
    text = party.run(line)["text"]
    assert "Mara" in text and "Theo" not in text and "theo" not in text


@pytest.mark.parametrize("line", ["do mara and run away 4", "effect mara, run down -1"])
def test_the_text_of_a_task_or_an_effect_is_not_taken_for_a_name(party, line):
    assert "could be Runa or the start of the text" in party.refused(line)


def test_places_may_be_called_a_and_b(phoenix):
    assert phoenix.run("add Kit at A\nadd Lou at B\nrange a b 5")["text"] == "A to B: 5 hexes"


def test_a_mistyped_addressee_is_not_sent_as_the_message(party):
    assert "did you mean Theo?" in party.refused("tell mara, thoe: get down")


@pytest.mark.parametrize(
    ("line", "removed"),
    [("the truck", "Truck"), ("the baron", "The Baron"), ("baron", "The Baron"), ("an", "An")],
)
def test_a_small_word_is_never_the_start_of_a_name(party, line, removed):
    assert party.run(f"remove {line}")["text"] == f"Removed {removed}"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("remove truck to", "'to' is not a name"),
        ("remove at", "'at' is not a name"),
        ("remove an truck", "An or Truck"),
        ("remove jim", "Jimmy or Big Jim"),
        ("remove mara y", "Mara Young or Mara"),
    ],
)
def test_a_doubtful_name_is_refused(party, line, advice):
    assert advice in party.refused(line)


NATURAL = [
    "remove the truck",
    "tell to mara hello",
    "tell mara, the traitor is near",
    "tell mara and josey run now",
    "tell mara, josey: get down",
    "watch donovan the truck",
    "shoot josey at guard1 aim 2",
    "arm donovan with the uzi",
    "range from gate to hut 12",
    "noise josey shout for guard1 together",
    "down guard1 and guard2",
    "share mara the truck",
    "share mara and josey truck",
]
EXAMPLES = (line for verb in language_of("phoenix").verbs.values() for line in verb.examples)
# A plan goes to every player, bystanders too.
NOT_BY_NAME = ("import", "undo", "redo", "amend", "reveal map", "reveal shed", "write")
DOCUMENTED = [line for line in EXAMPLES if not line.startswith(NOT_BY_NAME)]


@pytest.fixture(scope="module")
def copy_of_stage(tmp_path_factory):
    stage = set_stage(Table.new(tmp_path_factory.mktemp("stage") / "game", "phoenix"), "phoenix")
    stage.run("time 21:00\nleave mara")
    return lambda: Table(shutil.copytree(stage.folder, tmp_path_factory.mktemp("copy") / "game"))


def touched(table, line):
    """Return the names that a line concerns, or None if it is refused."""
    names = {figure.id: figure.name for figure in table.state.figures.values()}
    result = table.session.execute(line)
    events = result.entry.events if result.entry else []
    ids = {each for event in events for each in event.about}
    audience = {each for event in events for each in event.told}
    if result.ok and line.startswith("share"):
        assert audience == {PARTY, *(figure.id for figure in table.session.world.party)}
    else:
        ids |= audience
    shown = [result.fields["character"]] if "character" in result.fields else []
    return {names[i] for i in ids if i in names} | {s["name"] for s in shown} if result.ok else None


@st.composite
def lines_and_lookalikes(draw):
    """Draw a line, and names built from its own words, which are the likeliest to be mistaken."""
    line = draw(st.sampled_from(NATURAL) | st.sampled_from(DOCUMENTED))
    words = [word.strip('",:').title() for word in line.split()[1:]] or ["Kit"]
    word = st.sampled_from(words)
    neighbours = st.sampled_from(list(zip(words, words[1:] + words[:1], strict=True)))
    name = st.one_of(
        word,
        word.map("{}o".format),
        word.map("Old {}".format),
        word.map("{} Smith".format),
        neighbours.map(lambda pair: "{} {}son".format(*pair)),
        neighbours.map(lambda pair: "{}ric {}son".format(*pair)),
    )
    return line, draw(st.lists(name, min_size=1, max_size=4, unique_by=fold))


@settings(max_examples=400)
@given(drawn=lines_and_lookalikes())
def test_bystanders_never_change_whom_a_line_touches(copy_of_stage, drawn):
    line, bystanders = drawn
    plain, crowded = copy_of_stage(), copy_of_stage()
    for name in bystanders:
        # In no group that a line names, and too far off to hear anything.
        crowded.session.execute(f'add "{name}" pc side bystanders')
    expected, found = touched(plain, line), touched(crowded, line)
    assert expected is not None
    assert found in (expected, None)
