"""What the combat screen says of itself: its welcome, its keys, and who is being waited for."""

from actioncount.campaign.play import World
from actioncount.campaign.sheet import idle_players
from actioncount.campaign.system import system_of
from actioncount.ui.combat.tray import Owing
from actioncount.ui.widgets.frame import tally
from actioncount.ui.widgets.lines import Line, clip

_WELCOME = (
    "Nobody is here yet. To begin:",
    "",
    "F3  adds a character with a form; or type `add` and follow the hints",
    "F4  makes a check",
    "^P  has a form for every command; the keys on the bottom line can be clicked",
    "F1  lists the keys and commands; `import roster.csv` reads a spreadsheet",
)
_MAP_WELCOME = ("", "`place barn 12,4 to 16,8 brick` starts a map; so does `import camp.dd2vtt`")
_PALETTE_KEY = ("^P", "commands")
_PROMPT_KEYS = [
    ("⏎", "next"),
    _PALETTE_KEY,
    ("F1", "help"),
    ("^Z", "undo"),
    ("F2", "review"),
    ("↓", "roster"),
    ("PgUp", "log"),
    ("F3", "add"),
    ("F4", "check"),
    ("F5", "next event"),
    ("F6", "amend"),
    ("^Q", "quit"),
]
ROSTER_KEYS = [
    ("↑↓", "move"),
    ("⏎", "sheet, or unfold"),
    ("Tab", "back to the prompt"),
    _PALETTE_KEY,
]
LOG_KEYS = [
    ("↑↓", "move"),
    ("⏎", "working"),
    ("F6", "amend"),
    ("Del", "drop"),
    ("Tab", "prompt"),
    ("F2", "search"),
    _PALETTE_KEY,
]


def welcome(world: World) -> list[str]:
    return [*_WELCOME, *(_MAP_WELCOME if system_of(world).has_maps else ())]


def prompt_keys(has_map: bool) -> list[tuple[str, str]]:
    return [*_PROMPT_KEYS[:3], ("F7", "map"), *_PROMPT_KEYS[3:]] if has_map else _PROMPT_KEYS


def waiting_for(world: World, owing: Owing, width: int) -> Line:
    owed = [f"{clip(name, 14)} {needs}" for name, needs in owing.needs]
    idle = [clip(figure.name, 14) for figure in idle_players(world)]
    room = width // (3 if owed and idle else 2) - 6
    return tally("Owed", owed, len(owing.rolls), room) + tally("Idle", idle, len(idle), room)
