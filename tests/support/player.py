"""Everything that reaches a player, by every route there is."""

from click.shell_completion import ShellComplete

from actioncount.cli.main import main
from actioncount.errors import Refusal
from actioncount.seat import Seat
from tests.support.table import cli

FORMATS = ("md", "html", "csv", "json")
ROUTES = (
    ("status",),
    ("status", "--json"),
    ("log",),
    ("log", "--json"),
    *(("export", "--format", kind) for kind in FORMATS),
)


def completions(*args, typed=""):
    shell = ShellComplete(main, {}, "actioncount", "_ACTIONCOUNT_COMPLETE")
    return [item.value for item in shell.get_completions([str(arg) for arg in args], typed)]


def printed(folder, who, *route):
    result = cli(route[0], folder, *route[1:], "--as", who)
    assert result.exit_code == 0, result.output
    return result.output


def log(table, who):
    return printed(table.folder, who, "log")


def status(table, who):
    return printed(table.folder, who, "status")


def seat_refusal(seat, line):
    try:
        seat.roll(line)
    except Refusal as refusal:
        return str(refusal)
    raise AssertionError(f"The seat took {line!r}")


def everything(folder, who):
    """Return each route's output. `who` is a player character, or "party"."""
    seat = Seat(folder, who)
    return {" ".join(route): printed(folder, who, *route) for route in ROUTES} | {
        "map": cli("map", folder, "--as", who).output,
        "seat": repr(seat.view()),
        "seat's refusals": " ".join(seat_refusal(seat, bad) for bad in ("show", "100", "1 " * 9)),
        "completion": " ".join(completions("join", folder, "--as")),
        "unknown name": cli("status", folder, "--as", "z").output,
    }
