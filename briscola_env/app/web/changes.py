"""What can happen in a match, alone or at a table of friends."""

from collections.abc import Callable, Collection
from dataclasses import replace
from http import HTTPStatus

from briscola_env.app.table.table import AnyTable, Phase, Shuffler
from briscola_env.app.variants import new_table
from briscola_env.app.web.answers import Json
from briscola_env.app.web.computer import Computer
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.party import Party, Person, conflict
from briscola_env.app.web.store import StandIn, Store, StoredMatch, no_such_match
from briscola_env.formats.inputs import as_int
from briscola_env.game import read
from briscola_env.game.options import Options


def undealt(options: Options, level: str, hands: object) -> AnyTable:
    """Until the deal, a deck that nobody sees stands in, so that the record can hold the options."""
    return new_table(options, level, level, Shuffler(), hands)


class Change:
    """One change, made to a copy of the match: a refusal or a failure leaves the table as it was."""

    def __init__(
        self,
        stored: StoredMatch,
        present: Collection[str],
        store: Store,
        shuffler: Shuffler,
        computer: Computer,
    ) -> None:
        people = {seat: replace(person) for seat, person in stored.party.people.items()}
        self._party, self._table = replace(stored.party, people=people), stored.table.copy()
        self._stored = replace(stored, table=self._table, party=self._party)
        self._present, self._store, self._shuffler, self._computer = present, store, shuffler, computer
        self._before, self._moved = stored, False
        self.answer: Json = {}
        """What its maker is told besides the match."""

    def apply(self, make: Callable[["Change"], None]) -> StoredMatch | None:
        """The match as it is now stored, or None if its last person has left."""
        make(self)
        party, table = self._stored.party, self._stored.table
        if not party.owners:
            self._store.discard(self._stored.id)
            return None
        table.people = party.playing
        if party.all_ready:
            table.go_on(self._shuffler)
            self._moved = True
            for person in party.people.values():
                person.ready = False
        if self._moved and not party.shared:
            self._reply_at_once()
        if self._moved or party != self._before.party or table.assisted != self._before.table.assisted:
            self._store.save(self._stored, self._moved)
        return self._stored

    def sit(self, owner: str, name: str, seat: int) -> None:
        self._require_undealt(owner)
        self._party.sit(owner, name, self._as_seat(seat))

    def unseat(self, owner: str, seat: int) -> None:
        self._require_undealt(owner)
        self._require(self._stored.seat_of(owner) == self._party.host != seat, "free another's seat")
        self._party.people.pop(self._as_seat(seat), None)

    def deal(self, owner: str) -> None:
        self._require_undealt(owner)
        self._require(self._stored.seat_of(owner) == self._party.acting_host(self._present), "deal")
        options, level, hands = self._table.options, self._table.opponent, self._table.length
        table = self._stored.table = new_table(options, level, level, self._shuffler, hands)
        if len(self._party.people) > 1:
            self._party.dealt = self._moved = True
            return
        # Nobody came, so it is a match against the computer like any other.
        self._stored.party = Party.alone(owner)
        list(table.computer_moves(self._computer.act))

    def play(self, owner: str, revision: int, move: int) -> None:
        seat = self._player(owner, revision)
        if self._party.shared and self._table.phase_for(seat) is not Phase.YOUR_TURN:
            raise conflict("not_your_turn", "it is not your turn")
        self._table.play(move, seat)
        self._party.people[seat].missed = 0
        self._moved = True

    def proceed(self, owner: str, revision: int) -> None:
        """Ask for the next hand. Someone alone also gathers each trick, which friends leave to the table."""
        seat = self._player(owner, revision)
        if self._table.phase is Phase.HAND_OVER:
            self._party.people[seat].ready = True
        elif self._party.shared:
            raise conflict("moved_on", "there is no hand to deal now")
        else:
            self._table.go_on(self._shuffler)
            self._moved = True

    def undo(self, owner: str, revision: int) -> None:
        self._player(owner, revision)
        self._table.undo()
        self._moved = True

    def hint(self, owner: str, revision: int) -> None:
        self._player(owner, revision)
        self.answer["hint"] = self._table.hint(self._computer.hint)

    def look_at_cards_left(self, owner: str, revision: int | None = None) -> None:
        seat = self._player(owner, revision)
        if not self._party.cards_left:
            raise RefusalError(HTTPStatus.FORBIDDEN, "the host has left Cards left out", "no_cards_left")
        self.answer["cards_left"] = {"played": self._table.played_cards(seat)}

    def hand_over(self, owner: str, seat: int) -> None:
        self._require(self._player(owner) == self._party.acting_host(self._present), "hand over a seat")
        person = self._party.people.get(self._as_seat(seat))
        if person and person.owner in self._present:
            raise conflict("not_away", "that player is at the table")
        if person:
            person.handed_over = True

    def come_back(self, owner: str) -> None:
        seat = self._stored.seat_of(owner)
        self._party.people[seat].handed_over = False
        self._computer.give_up(seat)

    def leave(self, owner: str) -> None:
        """For good. Once the cards are dealt their name stays, and before that the host closes the table."""
        seat, party = self._stored.seat_of(owner), self._party
        if party.dealt:
            party.people[seat].owner = None
            party.people[seat].handed_over |= self._table.phase is not Phase.MATCH_OVER
        elif seat == party.host:
            party.people.clear()
        else:
            del party.people[seat]

    def play_again(self, owner: str) -> None:
        """The first to ask opens a table like this one, and is its host. So does one who cannot join that."""
        seat, party, table = self._player(owner), self._party, self._table
        if table.phase is not Phase.MATCH_OVER:
            raise conflict("moved_on", "the match is not over")
        if party.rematch is None or not self._may_join(owner, party.rematch):
            hosting = Party({seat: Person(owner, party.people[seat].name)}, seat, party.cards_left)
            party.rematch = self._store.add(undealt(table.options, table.opponent, table.length), hosting).id

    def go_on(self, revision: int, move: int | None) -> None:
        """What the table does by itself after a pause: gather the trick, or make the computer's move."""
        if revision != self._stored.revision:
            return
        if self._table.trick_waits:
            self._table.go_on(self._shuffler)
            self._moved = True
        elif move is not None and self._table.phase is Phase.COMPUTER_TURN:
            match = self._table.match
            made = StandIn(read.turn(match.state), len(self._table.deals), read.num_moves(match.state))
            next(self._table.computer_moves(lambda *_: move))
            if person := self._party.people.get(made.seat):
                self._stored.stand_ins |= {made}
                person.missed += 1
            self._moved = True

    def _reply_at_once(self) -> None:
        """With no friends to keep in step, the computer takes no pauses. The page plays its moves back."""
        table = self._table
        scenes = [table.scene, *(table.scene for _ in table.computer_moves(self._computer.act))]
        # With `played`, the page can show Cards left meanwhile.
        self.answer |= {"steps": scenes[:-1], "played": table.played}

    def _player(self, owner: str, revision: int | None = None) -> int:
        """The seat of someone who acts in the match."""
        seat = self._stored.seat_of(owner)
        if not self._party.dealt:
            raise conflict("not_dealt", "the host has not dealt yet")
        if revision is not None:
            self._stored.require_revision(revision)
        return seat

    def _may_join(self, owner: str, match_id: str) -> bool:
        try:
            party = self._store.get_shared(match_id).party
        except RefusalError as refusal:
            if refusal.status == HTTPStatus.SERVICE_UNAVAILABLE:
                raise
            return False
        return not party.dealt or owner in party.owners

    def _as_seat(self, seat: int) -> int:
        return as_int(seat, "seat", 0, self._table.options.num_players - 1)

    def _require_undealt(self, owner: str) -> None:
        if self._party.dealt:
            is_seated = self._party.seat_of(owner) is not None
            raise conflict("moved_on", "the cards are dealt") if is_seated else no_such_match("table_dealt")

    @staticmethod
    def _require(is_host: bool, deed: str) -> None:
        if not is_host:
            raise RefusalError(HTTPStatus.FORBIDDEN, f"only the host may {deed}", "not_host")
