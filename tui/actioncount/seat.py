"""A player's seat: her view of a campaign, the dice that she owes, and her own orders."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from traceback import extract_tb

from actioncount.campaign import view
from actioncount.campaign.deadline import NEVER, Deadline
from actioncount.campaign.entry import PARTY, Named
from actioncount.campaign.mechanics import mechanics_of
from actioncount.campaign.play import Play, World
from actioncount.campaign.state import Figure
from actioncount.commands.parser.language import Hint, Language
from actioncount.commands.parser.reader import Reader
from actioncount.commands.shared import orders
from actioncount.errors import BadDice, Refusal, SaveError
from actioncount.session import Session
from actioncount.text import clean, count, fold, listing, quoted

_UNREADABLE = "The campaign can't be read or saved just now: ask the referee."
_ONLY_ROLLS = "This seat only rolls: type your dice, or `roll` to have them rolled."
_NOT_DICE = "Type your dice as plain numbers, or begin an order with its verb."
_LONGEST_LINE = 40


@contextmanager
def discreet() -> Iterator[None]:
    """Reword a fault in the save or in the program, since its message may quote what is hidden."""
    try:
        yield
    except SaveError:
        raise SaveError(_UNREADABLE) from None
    except (Refusal, OSError):
        raise
    except Exception as error:
        place = extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
        raise SaveError(f"actioncount has a bug ({fault}): tell the referee.") from None


def find_viewer(session: Session, name: str, *, exact: bool = False) -> int:
    """Return a player character's id, or PARTY. No one else's name is matched or mentioned."""
    party = {figure.name: figure.id for figure in session.world.players}
    wanted = " ".join(clean(name).split())
    for known, identifier in (("party", PARTY), *party.items()):
        if fold(known) == fold(wanted):
            return identifier
    if not exact:
        reader = Reader(session.world, f'"{wanted}"')
        if found := reader.match("a name", party):
            return found
    known_names = f"the party is {listing(party)}" if party else "there is none yet"
    raise Refusal(f"No player character is called '{wanted[:60]}': {known_names}.")


def _is_a_roll(line: str) -> bool:
    first = (fold(clean(line)).split() or ["roll"])[0]
    return first == "roll" or first[0].isdigit()


class Seat:
    """It follows its character through a change of name, and never passes to another."""

    def __init__(self, folder: Path, character: str | None) -> None:
        with discreet():
            self._session = Session(folder)
        self.name = self._session.name
        self.history = self._session.store.history
        self._announced = self._session.world
        # Exactly, or a key made for a Dan who has left would seat its holder as Daniel.
        self.viewer = (
            PARTY if character is None else find_viewer(self._session, character, exact=True)
        )
        seated = next((f for f in self._session.world.players if f.id == self.viewer), None)
        self._character = seated.name if seated else None
        self._rewrites = self.history.rewrites
        self._outlook: tuple[World, World] | None = None
        """The campaign as it was last looked at, and what she knew of it."""

    def _find_character(self) -> None:
        """Ids come from entry numbers, so after a backup is restored hers may be someone else's."""
        if self._character is None:
            return
        party = self._session.world.players
        if self._rewrites != self.history.rewrites:
            self._rewrites, self.viewer = self.history.rewrites, PARTY
        namesakes = (figure for figure in party if fold(figure.name) == fold(self._character))
        found = next((f for f in party if f.id == self.viewer), None) or next(namesakes, None)
        if found:
            self.viewer, self._character = found.id, found.name

    def refresh(self) -> bool:
        """Say whether the campaign has changed since the last call, or since she sat down."""
        with discreet():
            self._session.refresh()
        # A roll catches up too, even a refused one, so the session's own answer would miss some.
        announced, self._announced = self._announced, self._session.world
        self._find_character()
        return announced is not self._announced

    def view(self) -> view.PlayerView:
        with discreet():
            self._find_character()
            return view.world_seen_by(self.viewer, self._session.world)

    def outlook(self) -> World | None:
        """Return what her character knows. It is a new object only when that has changed."""
        with discreet():
            self._find_character()
            world, last = self._session.world, self._outlook
            if (me := self._character_in(world)) is None:
                return None
            if last is None or last[0] is not world:
                known = mechanics_of(world).outlook(world, me)
                last = self._outlook = (
                    world,
                    last[1] if last and last[1].is_like(known) else known,
                )
            return last[1]

    def _character_in(self, world: World) -> Figure | None:
        return next((figure for figure in world.party if figure.id == self.viewer), None)

    def _giving_orders(self) -> World | None:
        known = self.outlook()
        return known if known and known.actor and known.actor.own_orders else None

    @property
    def language(self) -> Language | None:
        """Her verbs, if she gives her own orders."""
        return orders.seat_language(known) if (known := self._giving_orders()) else None

    def complete(self, line: str) -> list[str]:
        with discreet():
            known = self._giving_orders()
            return orders.seat_language(known).complete(known, line) if known else []

    def preview(self, line: str, deadline: Deadline = NEVER) -> Hint:
        with discreet():
            if _is_a_roll(line) or (known := self._giving_orders()) is None:
                return Hint("usage", [])
            return orders.preview(known, self._session.store, line, deadline)

    def enter(self, line: str) -> None:
        """Take a line from her prompt: an order, her dice, or nothing to have them rolled."""
        with discreet():
            self._session.refresh()
        if self.viewer in self._session.world.state.away:
            raise Refusal("You are away from the party: tell the referee what you do.")
        if _is_a_roll(line) or self._giving_orders() is None:
            self.roll(line)
        else:
            self._perform(
                f"order {quoted(self._character or '')} {line}", partial(self._order, line)
            )

    def _perform(self, command: str, action: Callable[[Play], None]) -> None:
        with discreet():
            result = self._session.perform(command, action, by=self._character or "")
        if not result.ok:
            raise Refusal(result.text if result.saved else _UNREADABLE)

    def _order(self, line: str, play: Play) -> None:
        self._find_character()
        if not (me := self._character_in(play)) or not me.own_orders:
            raise Refusal(_ONLY_ROLLS)
        try:
            with mechanics_of(play).around_command(play):
                orders.give(play, me, line)
        except SaveError:
            raise Refusal(_UNREADABLE) from None

    def roll(self, line: str) -> None:
        """Settle the first roll that she owes, with the dice typed, or else rolled."""
        words = fold(clean(line[: _LONGEST_LINE + 1])).replace(",", " ").split()
        words = words[1:] if words[:1] == ["roll"] else words
        if len(line) > _LONGEST_LINE or not all(w.isascii() and w.isdigit() for w in words):
            raise Refusal(_NOT_DICE if self._giving_orders() else _ONLY_ROLLS)
        dice = [int(word) for word in words]
        seat = self.view().seat or ""
        self._perform(
            " ".join(["roll", quoted(seat), *words]), lambda play: self._settle(play, dice)
        )

    def _settle(self, play: Play, dice: list[int]) -> None:
        self._find_character()
        me = self._character_in(play)
        if not me or not (owed := view.rolls_owed_by(play, me)):
            raise Refusal("You owe no roll just now.")
        if len(dice) not in (0, (wanted := owed[0].player_dice).number):
            numbers = count(wanted.number, "number")
            raise Refusal(f"That roll takes {numbers} from you: type {wanted.text}.")
        play.dice = play.dice.with_typed(dice)
        play.meant = ["roll ", Named("figure", me.name, me.id), "".join(f" {die}" for die in dice)]
        try:
            owed[0].settle(play, owed[0].prepare())
        except BadDice:
            raise
        except Refusal:
            raise Refusal("The referee has something to settle before you can roll.") from None
