import csv
import io
import json

import pytest
from markdown_it import MarkdownIt

from actioncount import demo
from tests.support.table import Table, cli
from tests.support.webpage import Page

AWKWARD = [
    "<script>alert(1)</script>",
    "</title><img src=x onerror=a>",
    "=CMD()",
    "x;=1+1",
    "+a",
    "-a",
    "@SUM(A1)",
    "[x](y)",
    "![x](y)",
    "*a*",
    "__a__",
    "~~a~~",
    "`a`",
    "a[/]",
    "a&amp;b",
    "a\\",
    "a #",
    "a, b|c",
    "www.example.com",
    "http://example.com",
    "Søren 李",
]


def exported(folder, kind, *more):
    result = cli("export", folder, "--format", kind, *more)
    assert result.exit_code == 0, result.output
    return result.stdout


def play(folder, name):
    """Put the name wherever a user's text can go."""
    Table.new(folder, "phoenix").run(f"""
        add Mara pc
        rename mara "{name}"
        set party "x{name}" 4
        scene "{name} 2"
        effect party "y{name}" +1
        check party "x{name}" roll 10
        say {name}
        say {name}
        undo
    """)
    return folder


@pytest.fixture(scope="module")
def harmless(tmp_path_factory):
    return play(tmp_path_factory.mktemp("harmless") / "game", "Plain")


@pytest.fixture(scope="module", params=AWKWARD)
def awkward(request, tmp_path_factory):
    return request.param, play(tmp_path_factory.mktemp("awkward") / "game", request.param)


def editions(name):
    return [(), ("--as", name)]


def markdown(source):
    """Return the page that GitHub's flavour would make of it."""
    return Page(MarkdownIt("gfm-like").render(source))


@pytest.mark.parametrize(("kind", "parse"), [("html", Page), ("md", markdown)])
def test_a_name_makes_no_markup(awkward, harmless, kind, parse):
    name, folder = awkward
    for edition, plain in zip(editions(name), editions("Plain"), strict=True):
        page, model = (
            parse(exported(folder, kind, *edition)),
            parse(exported(harmless, kind, *plain)),
        )
        assert page.tags == model.tags
        expected = "".join(model.texts).lower().replace("plain", name.lower())
        assert "".join(page.texts).lower() == expected


def test_a_name_makes_no_formula(awkward):
    name, folder = awkward
    for edition in editions(name):
        header, *rows = csv.reader(io.StringIO(exported(folder, "csv", *edition)))
        assert {len(row) for row in rows} == {len(header)}
        cells = [cell for row in rows for cell in row if not cell.lstrip("-").isdigit()]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
        assert any(cell.replace("'", "").startswith(f"{name}, ") for cell in cells)


@pytest.mark.parametrize("command", ["export --format csv", "roster"])
def test_no_formula_appears_if_cells_are_split_on_semicolons(phoenix, command):
    phoenix.run("""
        add "x;=1+1;" side "a; @b" "c;-d" 2
        say x;"=1+1";+2, x;"-3
    """)
    text = cli(*command.split(), "game").stdout
    assert ",\"Added x;'=1+1;" in text or '\n"x;\'=1+1;",' in text
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=";") for cell in row]
    assert not [cell for cell in cells if cell.lstrip('" ').startswith(tuple("=+-@"))]


def test_a_name_survives_json(awkward):
    name, folder = awkward
    document = json.loads(exported(folder, "json", "--as", name))
    assert document["edition"] == f"{name}'s edition"
    assert document["entries"][-1]["events"][0]["text"] == f"Referee: {name}"


@pytest.mark.parametrize(("kind", "parse"), [("html", Page), ("md", markdown)])
def test_a_campaigns_folder_name_makes_no_markup(harmless, tmp_path, kind, parse):
    name = "<b>*a*&amp; #"
    (tmp_path / name).symlink_to(harmless)
    page = parse(exported(tmp_path / name, kind))
    assert page.tags == parse(exported(harmless, kind)).tags
    assert name in page.texts


@pytest.mark.parametrize("system", demo.NAMES)
def test_every_format_holds_every_event_of_a_demo(system, tmp_path):
    demo.build(folder := tmp_path / "demo", system, whole=True)
    history = Table(folder).session.store.history
    events = [event for seq in range(history.last) for event in history.entry(seq + 1).events]
    texts, rolls = [event.text for event in events], [r for event in events for r in event.rolls]
    entries = json.loads(exported(folder, "json"))["entries"]
    assert [event["text"] for entry in entries for event in entry["events"]] == texts
    rows = list(csv.DictReader(io.StringIO(exported(folder, "csv"))))
    assert {row["text"] for row in rows} >= set(texts)
    assert [(row["who"], row["success"]) for row in rows if row["who"]] == [
        (roll.who, str(roll.success)) for roll in rolls
    ]
    for page in (Page(exported(folder, "html")), markdown(exported(folder, "md"))):
        whole = "".join(page.texts)
        assert [text for text in texts if text not in whole] == []


def test_an_undone_entry_is_marked_in_each_format(harmless):
    assert "s" in dict(markdown(exported(harmless, "md")).tags)
    assert "del" in dict(Page(exported(harmless, "html")).tags)
    rows = list(csv.DictReader(io.StringIO(exported(harmless, "csv"))))
    assert [row["undone"] for row in rows[-3:]] == ["False", "True", "False"]
    entries = json.loads(exported(harmless, "json"))["entries"]
    assert [entry["undone"] for entry in entries[-3:]] == [False, True, False]


def test_a_players_edition_has_no_numbering_commands_or_working(harmless):
    assert exported(harmless, "csv", "--as", "party").startswith("scene,time,kind,text\n")
    for entry in json.loads(exported(harmless, "json", "--as", "party"))["entries"]:
        assert set(entry) == {"scene", "at", "events"}
        assert {key for event in entry["events"] for key in event} == {"kind", "at", "text"}


def test_an_empty_campaign_exports(phoenix):
    assert json.loads(exported("game", "json"))["entries"] == []
    assert len(exported("game", "csv").splitlines()) == 1
    assert exported("game", "md").startswith("# game\n")
    assert exported("game", "html").endswith("</html>\n")
