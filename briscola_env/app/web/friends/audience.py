"""The browsers that are connected to a table, and so who is there and who is away."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable

from briscola_env.app.web.answers import Json

BACKLOG = 8  # the states kept for a slow reader. Each is whole, so skipping the older ones loses nothing


class Listener:
    """One connection. Sending to it never waits."""

    def __init__(self, owner: str) -> None:
        self.owner = owner
        self._states: deque[Json | None] = deque(maxlen=BACKLOG)
        self._news = asyncio.Event()
        self._has_ended = False

    def send(self, seen: Json | None) -> None:
        """None says that there is no more of the table for this browser."""
        self._states.append(seen)
        self._has_ended |= seen is None
        self._news.set()

    def end(self) -> None:
        self._has_ended = True
        self._news.set()

    async def states(self) -> AsyncIterator[Json | None]:
        while self._states or not self._has_ended:
            if self._states:
                yield self._states.popleft()
            else:
                self._news.clear()
                await self._news.wait()


class Audience:
    """Someone is away once they have had no connection for `grace` seconds. `on_away` is then called."""

    def __init__(self, grace: float, on_away: Callable[[], None]) -> None:
        self.listeners: set[Listener] = set()
        self._grace, self._on_away = grace, on_away
        self._expected: dict[str, asyncio.TimerHandle] = {}

    @property
    def present(self) -> set[str]:
        return {listener.owner for listener in self.listeners} | set(self._expected)

    def expect(self, owner: str) -> None:
        """Count them as there for a moment, even with no connection."""
        if owner in self._expected:
            self._expected[owner].cancel()
        self._expected[owner] = asyncio.get_running_loop().call_later(self._grace, self._give_up_on, owner)

    def drop(self, listener: Listener) -> None:
        if listener in self.listeners:
            self.listeners.remove(listener)
            listener.end()
            self.expect(listener.owner)

    def _give_up_on(self, owner: str) -> None:
        del self._expected[owner]
        if owner not in self.present:
            self._on_away()
