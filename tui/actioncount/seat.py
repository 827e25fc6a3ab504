"""A player's seat: her view of a campaign, and the dice that she owes. Nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from actioncount.campaign import view
from actioncount.campaign.entry import PARTY, Named
from actioncount.campaign.play import Play
from actioncount.commands.parser.reader import Reader
from actioncount.errors import BadDice, Refusal, SaveError
from actioncount.session import Session
from actioncount.text import clean, count, fold, listing, quoted

_UNREADABLE = "The campaign can't be read or saved just now: ask the referee."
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
    party = {figure.name: figure.id for figure in session.world.party}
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
        seated = self._session.world.state.figures.get(self.viewer)
        self._character = seated.name if seated else None
        self._rewrites = self.history.rewrites

    def _find_character(self) -> None:
        """Ids come from entry numbers, so after a backup is restored hers may be someone else's."""
        if self._character is None:
            return
        party = self._session.world.party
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

    def roll(self, line: str) -> None:
        """Settle the first roll that she owes, with the dice typed, or else rolled."""
        words = fold(clean(line[: _LONGEST_LINE + 1])).replace(",", " ").split()
        words = words[1:] if words[:1] == ["roll"] else words
        if len(line) > _LONGEST_LINE or not all(w.isascii() and w.isdigit() for w in words):
            raise Refusal("This seat only rolls: type your dice, or `roll` to have them rolled.")
        dice = [int(word) for word in words]
        seat = self.view().seat or ""
        command = " ".join(["roll", quoted(seat), *words])
        with discreet():
            result = self._session.perform(command, lambda play: self._settle(play, dice), by=seat)
        if not result.ok:
            raise Refusal(result.text if result.saved else _UNREADABLE)

    def _settle(self, play: Play, dice: list[int]) -> None:
        self._find_character()
        me = next((figure for figure in play.party if figure.id == self.viewer), None)
        if not me or not (owed := view.rolls_owed_by(play, me)):
            raise Refusal("You owe no roll just now.")
        if len(dice) not in (0, owed[0].player_dice):
            raise Refusal(f"That roll takes {count(owed[0].player_dice, 'number')} from you.")
        play.dice = play.dice.with_typed(dice)
        play.meant = ["roll ", Named("figure", me.name, me.id), "".join(f" {die}" for die in dice)]
        try:
            owed[0].settle(play, owed[0].prepare())
        except BadDice:
            raise
        except Refusal:
            raise Refusal("The referee has something to settle before you can roll.") from None
