"""Working out whom a typed name means, and refusing where it could mean more than one."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from actioncount.campaign import company, groups
from actioncount.campaign.entry import Named
from actioncount.campaign.play import World
from actioncount.campaign.state import Figure, Place
from actioncount.commands.parser.reader import MOST_PASSED_OVER, Reader
from actioncount.commands.parser.words import Fit, Name, best_fits, words_of
from actioncount.errors import Refusal
from actioncount.text import SMALL_WORDS, fold, listing, split_number

RUN = re.compile(r"(\D+)(\d{1,9})-\D*(\d{1,9})", re.ASCII)
_AFTER_LETTERS = re.compile(r"[0-9 ].*")
_LATER_WORDS = (1, 2)


class Referent(NamedTuple):
    """A figure, a place or a group, under its whole name."""

    name: str
    members: Sequence[Figure | Place]
    is_group: bool = False
    run: str = ""
    """For a run, a word that reads as it again. Its name may not: "guard2-1-3"."""

    @property
    def meaning(self) -> Named:
        if self.run:
            numbered = sorted((split_number(m.name)[1] or 0, m.id) for m in self.members)
            return Named("run", self.run, ends=(numbered[0][::-1], numbered[-1][::-1]))
        if self.is_group:
            return Named("group", str(self.name))
        (thing,) = self.members
        return Named("place" if isinstance(thing, Place) else "figure", thing.name, thing.id)


class Reading(NamedTuple):
    """What the coming words could name. More than one referent makes it ambiguous."""

    length: int
    referents: list[Referent]
    spelled_out: bool = True
    """No word was shortened."""


class Directory:
    """Everything that a slot may name.

    Those of the party who were left in another scene are in it, so that `dov` is never taken for
    Dovetail while Dov is away. To name one of them is refused, unless it `reaches_away`.
    """

    def __init__(
        self,
        world: World,
        *,
        figures: bool = True,
        places: bool = False,
        reaches_away: bool = False,
    ) -> None:
        things: list[Figure | Place] = [
            *(world.figures if figures else ()),
            *(p for p in world.scene.places.values() if places and (p.revealed or not world.actor)),
        ]
        self.singles = {Name(thing.name): Referent(thing.name, [thing]) for thing in things}
        if figures and world.actor:  # A contact keeps its letter once she has learned its name.
            for key, contact in world.actor.here.contacts.items():
                known = world.state.figures[key]
                self.singles.setdefault(Name(contact.letter), Referent(known.name, [known]))
        own = world.actor.name if world.actor else None
        self._offered = [name for name in self.singles if name != own]
        self._reaches_away = reaches_away
        for absent in company.travellers_away(world) if figures else ():
            self.singles[name := Name(absent.name)] = Referent(absent.name, [absent])
            self._offered += [name] if reaches_away and absent.is_pc else []
        has_groups = figures and not world.actor
        self._figures = list(world.figures) if has_groups else []
        named = groups.named_groups(world) if has_groups else {}
        spelled = groups.spelled_groups(world, named) if has_groups else {}
        # Where a place can be meant, its name is the place itself, and not those who are at it.
        taken = {fold(thing.name) for thing in things if isinstance(thing, Place)}
        self.groups, self._spelled = (
            {Name(n): Referent(n, members, True) for n, members in some.items() if n not in taken}
            for some in (named, spelled)
        )

    def reading(
        self, reader: Reader, ahead: int = 0, *, before_text: bool = False
    ) -> Reading | None:
        """Look at the coming words without consuming them."""
        typed, tokens = reader.phrase_at(reader.index + ahead)
        if not typed:
            return None
        first = reader.words[reader.index + ahead]
        fit, found = self._fitting(typed, is_small=not first.quoted and typed[0] in SMALL_WORDS)
        # In `tell mara You smell smoke`, "You" is not the start of Mara Young's surname.
        while before_text and fit.length > 1 and not _holds(found, typed[fit.length - 1]):
            typed = typed[: fit.length - 1]
            fit, found = self._fitting(typed, is_small=typed[0] in SMALL_WORDS)
        if not first.quoted and (run := self._run(fold(first.text), fit.exact)):
            return Reading(1, run + found * fit.exact)
        if not found or tokens[fit.length : fit.length + 1] == [tokens[fit.length - 1]]:
            return None
        length = tokens[fit.length - 1] - tokens[0] + 1
        said = fold(" ".join(word.text for word in reader.words[tokens[0] :][:length]))
        found = [each for each in found if fold(each.name) == said] or found
        if first.quoted:
            found = [each for each in found if not each.is_group] or found
        whole = all(_holds(found, word) for word in typed[: fit.length])
        return Reading(length, _distinct(found), whole)

    def _fitting(self, typed: list[str], is_small: bool) -> tuple[Fit, list[Referent]]:
        tiers = [self.singles, self.groups, self._spelled]
        if is_small:
            tiers = [
                {n: r for n, r in tier.items() if words_of(n)[0] == typed[0]} for tier in tiers
            ]
        fits = [_best(typed, tier) for tier in tiers]
        if not fits[-1][0].exact:
            fits.pop()
        fit, found = max(fits, key=lambda each: each[0])
        if fit.exact:
            return fit, [each for other, some in fits if other == fit for each in some]
        if is_small and (fit.length < 2 or not _holds(found, typed[1])):
            return Fit(0, False), []
        later = [_best(typed, tier, skip) for skip in _LATER_WORDS for tier in tiers[:2]]
        if not found:
            return max(later, key=lambda each: each[0])
        # A surname or a shorter name, spelled out, is as good a reading as a prefix.
        rivals = [r for f, some in later if f.length >= fit.length for r in some]
        shorter = (_best(typed[:n], self.singles) for n in range(1, fit.length))
        rivals = [r for r in rivals if _holds([r], typed[0])]
        return fit, found + rivals + [r for f, some in shorter if f.exact for r in some]

    def _run(self, word: str, is_a_name: bool) -> list[Referent]:
        """Read "guard4-8". If it is also someone's name, it is a run only if both ends exist."""
        if not (run := RUN.fullmatch(word)):
            return []
        low, high = sorted((int(run[2]), int(run[3])))
        stems: dict[str, dict[int, list[Figure]]] = {}
        for figure in self._figures:
            stem, number = split_number(fold(figure.name))
            if number is not None and stem.startswith(run[1]) and low <= number <= high:
                stems.setdefault(stem, {}).setdefault(number, []).append(figure)
        return [
            Referent(
                f"{stem.split()[0]}{low}-{high}",
                [f for some in numbered.values() for f in some],
                True,
                f"{_AFTER_LETTERS.sub('', stem)}{low}-{high}",
            )
            for stem, numbered in stems.items()
            if (stem == run[1] or run[1] not in stems)
            and (not is_a_name or (low < high and {low, high} <= numbered.keys()))
        ]

    def read(
        self,
        reader: Reader,
        what: str,
        advice: str,
        *,
        before_text: bool = False,
        more_follows: bool = False,
    ) -> Referent:
        """Consume a name, passing over small words before it.

        With `more_follows`, the slot would go on to read any further word as a name too.
        """
        start = reader.index
        while True:
            reader.offers += [(reader.index, self._offered), (reader.index, self.groups)]
            if reading := self.reading(reader, before_text=before_text):
                break
            # From a player, "a" is more likely the letter of a contact that she lacks.
            is_letter = reader.world.actor and reader.peek() == "a" and not self.reading(reader, 1)
            if is_letter or reader.index == start + MOST_PASSED_OVER or not reader.at_small_word():
                raise reader.unknown(what, [*self._offered, *self.groups], advice)
            reader.index += 1
        found, length = reading.referents, reading.length
        may_be_no_name = (before_text or more_follows) and reader.at_small_word()
        if may_be_no_name and (other := self.reading(reader, 1)):
            found = _distinct(found + other.referents)
        said = " ".join(word.text for word in reader.words[reader.index :][:length])
        if len(found) > 1:
            raise _ambiguity(said, found)
        if not found[0].members:
            raise Refusal(f"Nobody belongs to '{said}' just now.")
        if not self._reaches_away:
            company.require_present(reader.world, found[0].members[0])
        first = reader.index
        reader.index += length - 1
        reader.take(what)
        reader.record(first, found[0].meaning)
        return found[0]


def _best(
    typed: list[str], tier: dict[Name, Referent], skip: int = 0
) -> tuple[Fit, list[Referent]]:
    fit, names = best_fits(typed, tier, skip)
    return fit, [tier[Name(name)] for name in names]


def _holds(referents: Iterable[Referent], word: str) -> bool:
    return any(word in words_of(each.name) for each in referents)


def _distinct(referents: list[Referent]) -> list[Referent]:
    """Two names for the same members are one reading."""
    by_members = {tuple(member.id for member in each.members): each for each in referents[::-1]}
    return sorted(by_members.values(), key=referents.index)


def _ambiguity(said: str, found: list[Referent]) -> Refusal:
    clash = any(fold(each.name) == fold(said) for each in found)
    names = (f"the group {each.name}" if each.is_group and clash else each.name for each in found)
    advice = "put a character's name in quotes" if clash else "type more of it"
    return Refusal(f"'{said}' could be {listing(names, 'or', most=8)}: {advice}.")


def directory_for(
    reader: Reader, *, figures: bool = True, places: bool = False, reaches_away: bool = False
) -> Directory:
    if (key := (Directory, figures, places, reaches_away)) not in reader.worked_out:
        reader.worked_out[key] = Directory(
            reader.world, figures=figures, places=places, reaches_away=reaches_away
        )
    directory: Directory = reader.worked_out[key]
    return directory
