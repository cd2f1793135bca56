"""The tables of friends that are in use, and the limits on them."""

from collections.abc import Callable
from http import HTTPStatus
from weakref import WeakValueDictionary

from fastapi.concurrency import run_in_threadpool

from briscola_env.app.table.table import Shuffler
from briscola_env.app.web.computer import Computer
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.friends.room import Pauses, Room
from briscola_env.app.web.store import Store

MAX_OPEN_TABLES = 100
MAX_CONNECTIONS = 450  # with a second socket each for the moves, within the usual 1,024 files of a process
MAX_CONNECTIONS_PER_BROWSER = 4
MAX_ONLOOKERS = 8


class Rooms:
    def __init__(
        self, store: Store, shuffler: Shuffler, computer_of: Callable[[str], Computer], pauses: Pauses
    ) -> None:
        self._store, self._shuffler, self._computer_of, self._pauses = store, shuffler, computer_of, pauses
        # A room lasts as long as a connection, a request or one of its own timers holds it.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()

    async def get(self, match_id: str) -> Room:
        if room := self._rooms.get(match_id):
            return room
        stored = await run_in_threadpool(self._store.get_shared, match_id)
        if not (room := self._rooms.get(match_id)):  # another request may have been quicker
            room = Room(stored, self._store, self._shuffler, self._computer_of(match_id), self._pauses)
            self._rooms[match_id] = room
        return room

    def require_space(self, room: Room | None = None, owner: str | None = None) -> None:
        """Refuse one more connection to this room, or to a new one, if it would pass a limit."""
        counts = [count for other in self._rooms.values() if (count := len(other.audience.listeners))]
        owners = [listener.owner for listener in room.audience.listeners] if room else []
        if not owners and len(counts) >= MAX_OPEN_TABLES:
            raise _full("server_busy", MAX_OPEN_TABLES, "open tables")
        if sum(counts) >= MAX_CONNECTIONS:
            raise _full("server_busy", MAX_CONNECTIONS, "connections")
        if sum(other == owner for other in owners) >= MAX_CONNECTIONS_PER_BROWSER:
            raise _full("many_tabs", MAX_CONNECTIONS_PER_BROWSER, "connections from one browser to a table")
        if room and owner and room.party.seat_of(owner) is None:
            onlookers = sum(room.party.seat_of(other) is None for other in owners)
            if onlookers >= MAX_ONLOOKERS:
                raise _full("server_busy", MAX_ONLOOKERS, "connections without a seat")


def _full(code: str, limit: int, things: str) -> RefusalError:
    return RefusalError(HTTPStatus.TOO_MANY_REQUESTS, f"the limit of {limit} {things} is reached", code)
