"""The line in which slow agents' moves wait, so that they never take every thread of the server."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import TypeVar

from briscola_env.app.web.errors import RefusalError

# Each search holds one of the 40 threads that serve requests, and other tables need the rest.
MAX_SEARCHES = 24

Answer = TypeVar("Answer")


class SearchQueue:
    def __init__(self, workers: int | None = None) -> None:
        self._places = threading.BoundedSemaphore(MAX_SEARCHES)
        spare_cores = (os.cpu_count() or 1) - 1
        self._workers = ThreadPoolExecutor(workers or min(4, max(1, spare_cores)), "search")

    def run(self, search: Callable[[], Answer]) -> Answer:
        """Wait for the search's turn and its answer. A full line refuses it at once."""
        if not self._places.acquire(blocking=False):
            reason = f"the limit of {MAX_SEARCHES} waiting searches is reached: try again in a moment"
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, reason)
        try:
            return self._workers.submit(search).result()
        finally:
            self._places.release()
