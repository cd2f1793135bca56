"""A table of friends while it is in use: its changes, what each browser is sent, and its own moves.

It lives on the event loop. What may take time, as the computer's move or the database, goes to a thread.
"""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass

from fastapi.concurrency import run_in_threadpool

from briscola_env.app.table.table import Phase, Shuffler
from briscola_env.app.web.answers import Json, seats_from, state
from briscola_env.app.web.changes import Change
from briscola_env.app.web.computer import Computer
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.friends.audience import Audience, Listener
from briscola_env.app.web.party import Party
from briscola_env.app.web.store import Store, StoredMatch, no_such_match


@dataclass(frozen=True)
class Pauses:
    """In seconds."""

    computer: float = 0.9
    trick: float = 2.6
    retry: float = 3
    away: float = 4
    """How long someone may have no connection before the others are told, so that a reload goes unseen."""
    asking: float = 6
    """The same for a browser that asks for the table every second or two, in place of a connection."""
    stream: float = 30
    """How long a connection lasts. A sleeping phone never closes its own, but fails to open the next."""


class Room:
    def __init__(
        self, stored: StoredMatch, store: Store, shuffler: Shuffler, computer: Computer, pauses: Pauses
    ) -> None:
        self.stored = stored
        self.audience = Audience(pauses.away, self._publish)
        self._reviewers = Audience(pauses.asking, self._publish)
        self._store, self._shuffler, self._computer, self._pauses = store, shuffler, computer, pauses
        self._is_deleted = False
        self._trouble: str | None = None
        self._changing = asyncio.Lock()
        self._driver: asyncio.Task[None] | None = None
        for person in self.party.people.values():
            if person.owner and not person.handed_over:  # after a restart, everyone is on their way back
                self.audience.expect(person.owner)
        self._wake()

    @property
    def _is_open(self) -> bool:
        return self.stored.party.shared and not self._is_deleted

    @property
    def party(self) -> Party:
        self._require_open()
        return self.stored.party

    def seen_by(self, owner: str) -> Json:
        """Anyone with the link sees the seats until the deal, and nothing after it."""
        party, present, own = self.party, self.audience.present, self._seat_of(owner)
        reviewing = self._reviewers.present - present
        viewpoint = party.host if own is None else own

        def described(seat: int) -> Json:
            person = party.people.get(seat)
            if person is None:
                return {"seat": seat, "name": None}
            return {
                "seat": seat,
                "name": person.name,
                "host": seat == party.host,
                "away": person.owner not in present | reviewing,
                "reviewing": person.owner in reviewing,
                "left": person.owner is None and person.handed_over,
                "handed_over": person.handed_over,
                "ready": person.ready,
            }

        is_in_charge = own is not None and own == party.acting_host(present)
        return state(self.stored, viewpoint) | {
            "seat": own,
            "seats": [described(seat) for seat in seats_from(viewpoint, self.stored.table.options)],
            "cards_left": party.cards_left,
            "played": self.stored.table.played if party.cards_left else None,
            "may_deal": is_in_charge and not party.dealt,
            "may_hand_over": is_in_charge and party.dealt,
            "missed": party.people[viewpoint].missed,
            "rematch": party.rematch,
            "trouble": self._trouble,
        }

    async def change(self, make: Callable[[Change], None]) -> Json:
        """Make one change at a time, store it, and only then tell everyone. Gives its `answer`."""
        async with self._changing:
            self._require_open()
            present = self.audience.present
            change = Change(self.stored, present, self._store, self._shuffler, self._computer)
            stored = await run_in_threadpool(change.apply, make)
            if stored is None:
                self._is_deleted = True
            else:
                self.stored, self._trouble = stored, None
            self._publish()
        self._wake()
        return change.answer

    async def leave(self, owner: str) -> None:
        await self.change(lambda change: change.leave(owner))

    async def welcome(self, owner: str) -> None:
        """Note that someone has been heard from. If they were away, their seat is theirs again."""
        seat = self._seat_of(owner)
        was_away = owner not in self.audience.present
        self.audience.expect(owner)
        if seat is not None and (was_away or self.party.people[seat].handed_over):
            await self.change(lambda change: change.come_back(owner))

    async def note_asking(self, owner: str) -> None:
        """Someone is at the table with no connection to it."""
        await self.welcome(owner)
        self.audience.expect(owner, self._pauses.asking)
        self._wake()

    def note_reviewing(self, owner: str) -> None:
        """They are not away, but neither are they back: the computer may keep or take their seat."""
        self._seat_of(owner)
        is_news = owner not in self._reviewers.present
        self._reviewers.expect(owner)
        if is_news:
            self._publish()

    async def states_for(self, owner: str) -> AsyncGenerator[Json | str, None]:
        """The table now, and after each change. A last text says why the browser may see no more of it."""
        listener = Listener(owner)
        self.audience.listeners.add(listener)
        expiry = asyncio.get_running_loop().call_later(self._pauses.stream, self.audience.drop, listener)
        try:
            self._tell(listener)
            self._wake()
            async for seen in listener.states():
                yield seen
        finally:
            expiry.cancel()
            self.audience.drop(listener)

    def _require_open(self) -> None:
        if not self._is_open:
            is_dealt = self.stored.party.dealt
            raise no_such_match("table_dealt" if is_dealt else "table_closed")

    def _seat_of(self, owner: str) -> int | None:
        """Someone without a seat is refused once the cards are dealt."""
        seat = self.party.seat_of(owner)
        if seat is None and self.party.dealt:
            raise no_such_match("table_dealt")
        return seat

    def _publish(self) -> None:
        for listener in self.audience.listeners:
            self._tell(listener)

    def _tell(self, listener: Listener) -> None:
        try:
            listener.send(self.seen_by(listener.owner))
        except RefusalError as refusal:
            listener.send(str(refusal.code))

    def _next_pause(self) -> float | None:
        """How long until the table moves by itself, if it is to."""
        if not (self._is_open and self.stored.party.dealt):
            return None
        pauses = {Phase.COMPUTER_TURN: self._pauses.computer, Phase.TRICK_OVER: self._pauses.trick}
        pause = pauses.get(self.stored.table.phase)
        if self._trouble and pause is not None:
            return self._pauses.retry if self.audience.present else None
        return pause

    def _wake(self) -> None:
        if self._driver is None and self._next_pause() is not None:
            self._driver = asyncio.create_task(self._drive())

    async def _drive(self) -> None:
        try:
            while (pause := self._next_pause()) is not None:
                await self._go_on(self.stored.revision, pause)
        finally:
            self._driver = None

    async def _go_on(self, revision: int, pause: float) -> None:
        try:
            move = await self._think(pause)
            await self.change(lambda change: change.go_on(revision, move))
        except RefusalError as error:
            self._trouble = error.code or str(error.status.value)
            self._publish()

    async def _think(self, pause: float) -> int | None:
        """The computer's move, if it is on turn.

        How long it thought might tell of its cards, so this always takes a whole number of pauses.
        """
        table, began = self.stored.table, time.monotonic()
        try:
            is_on_turn = table.phase is Phase.COMPUTER_TURN
            return await run_in_threadpool(self._computer.act, *table.question) if is_on_turn else None
        finally:
            await asyncio.sleep(pause and pause - (time.monotonic() - began) % pause)
