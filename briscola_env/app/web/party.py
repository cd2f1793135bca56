"""The people of a match: who sits where, and who may decide what."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

from briscola_env.app.table.table import PERSON
from briscola_env.app.web.errors import RefusalError
from briscola_env.formats.errors import WrongTypeError
from briscola_env.formats.inputs import shown

MAX_NAME_LENGTH = 24

_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
# Fillers, blanks and variation selectors, which Unicode counts as letters, signs or marks.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U0001d159\U000e0000-\U000e0fff]"
)


@dataclass
class Person:
    owner: str | None
    """None once they have deleted the match. The others still see who sat there."""
    name: str
    handed_over: bool = False
    """The computer plays the seat until they return."""
    ready: bool = False
    """They have seen the count, and asked for the next hand."""
    missed: int = 0
    """The moves that the computer has made for them since their own last one."""


@dataclass
class Party:
    people: dict[int, Person]
    """By seat. The computer has the other seats."""
    host: int
    cards_left: bool
    dealt: bool = False
    rematch: str | None = None
    """The id of the table that was opened to play again."""
    shared: bool = True
    """False for someone who plays the computer alone."""

    @classmethod
    def alone(cls, owner: str) -> Self:
        return cls({PERSON: Person(owner, "")}, PERSON, cards_left=True, dealt=True, shared=False)

    @property
    def owners(self) -> set[str]:
        """The browsers that have the match in their list."""
        return {person.owner for person in self.people.values() if person.owner}

    @property
    def playing(self) -> frozenset[int]:
        """The seats for which the table waits."""
        return frozenset(seat for seat, person in self.people.items() if not person.handed_over)

    @property
    def all_ready(self) -> bool:
        return bool(self.playing) and all(self.people[seat].ready for seat in self.playing)

    def seat_of(self, owner: str) -> int | None:
        return next((seat for seat, person in self.people.items() if person.owner == owner), None)

    def acting_host(self, present: Collection[str]) -> int | None:
        """The host's seat or, with the host gone, that of the next person in the order of play."""
        seats = [seat for seat, person in self.people.items() if person.owner in present]
        return min(seats, key=lambda seat: (seat < self.host, seat), default=None)

    def sit(self, owner: str, name: str, seat: int) -> None:
        """Take a free seat, or move to one."""
        own = self.seat_of(owner)
        if seat != own and seat in self.people:
            raise conflict("seat_taken", "someone else has taken that seat")
        others = (person for person in self.people.values() if person.owner != owner)
        if any(_as_seen(person.name) == _as_seen(name) for person in others):
            raise conflict("name_taken", "someone at this table has that name already")
        if own is not None:
            del self.people[own]
        if own == self.host:
            self.host = seat
        self.people[seat] = Person(owner, name)


def conflict(code: str, reason: str) -> RefusalError:
    return RefusalError(HTTPStatus.CONFLICT, reason, code)


def parse_name(value: object) -> str:
    """A name in any script, with its spaces tidied."""
    if not isinstance(value, str):
        raise WrongTypeError(f"a name must be text, not {shown(value)}")
    name = " ".join(unicodedata.normalize("NFC", value.lstrip("\ufeff")).split())
    is_visible = any(unicodedata.category(letter)[0] in "LNPS" for letter in _as_seen(name))
    if not is_visible or len(name) > MAX_NAME_LENGTH or any(map(_is_control, name)):
        reason = f"a name must have from 1 to {MAX_NAME_LENGTH} characters, and no control characters"
        raise RefusalError(HTTPStatus.BAD_REQUEST, reason, "bad_name")
    return name


def _as_seen(name: str) -> str:
    """What tells a name from another to the eye. The name itself keeps its joiners, which scripts need."""
    letters = _BLANK.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join("".join(letter for letter in letters if unicodedata.category(letter) != "Cf").split())


def _is_control(letter: str) -> bool:
    return (
        unicodedata.category(letter) in ("Cc", "Cs")
        or unicodedata.bidirectional(letter) in _DIRECTION_CONTROLS
    )
