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
        self._states: deque[Json | str] = deque(maxlen=BACKLOG)
        self._news = asyncio.Event()
        self._has_ended = False

    def send(self, seen: Json | str) -> None:
        """A text is the code of the cause for which this browser is shown no more."""
        self._states.append(seen)
        self._has_ended |= isinstance(seen, str)
        self._news.set()

    def end(self) -> None:
        self._has_ended = True
        self._news.set()

    async def states(self) -> AsyncIterator[Json | str]:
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

    def expect(self, owner: str, seconds: float | None = None) -> None:
        """Count them as there for at least so long, by default the grace, even with no connection."""
        loop = asyncio.get_running_loop()
        until = loop.time() + (seconds or self._grace)
        if timer := self._expected.get(owner):
            until = max(until, timer.when())
            timer.cancel()
        self._expected[owner] = loop.call_at(until, self._give_up_on, owner)

    def drop(self, listener: Listener) -> None:
        if listener in self.listeners:
            self.listeners.remove(listener)
            listener.end()
            self.expect(listener.owner)

    def _give_up_on(self, owner: str) -> None:
        del self._expected[owner]
        if owner not in self.present:
            self._on_away()
