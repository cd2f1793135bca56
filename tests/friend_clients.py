"""A person at a table of friends, as the server sees one: a cookie, requests, and a stream of events."""

import json
from contextlib import ExitStack

import httpx
from table_fixtures import MATCHES, TABLES


class Friend:
    def __init__(self, address, name, **settings):
        self.name = name
        self.client = httpx.Client(base_url=address, timeout=60, trust_env=False, **settings)
        self.received = []
        """The text of every answer and event, in order."""
        self.state = self.table = None
        self._stream = ExitStack()

    def close(self):
        self.hang_up()
        self.client.close()

    def request(self, method, path, **more):
        response = self.client.request(method, path, **more)
        self.received.append(response.text)
        return response

    def open_table(self, **options):
        response = self.request("POST", TABLES, json={"name": self.name, "level": "standard", **options})
        assert response.status_code == 201, response.text
        self.table = response.json()["id"]
        self.listen()
        return self.table

    def look(self, table):
        self.table = table
        return self.request("GET", f"{TABLES}/{table}")

    def join(self, table, seat):
        self.look(table)
        self.do("sit", name=self.name, seat=seat)
        self.listen()

    def leave(self):
        return self.request("DELETE", f"{MATCHES}/{self.table}")

    def send(self, action, **fields):
        return self.request("POST", f"{TABLES}/{self.table}", json={"action": action, **fields})

    def do(self, action, **fields):
        response = self.send(action, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def lowest_move(self):
        return {"revision": self.state["revision"], "move": self.state["scene"]["hands"][0][0]}

    def listen(self):
        self.hang_up()
        response = self._stream.enter_context(self.client.stream("GET", f"{TABLES}/{self.table}/events"))
        assert response.status_code == 200, response.read()
        self._lines = response.iter_lines()
        return self.next_state()

    def hang_up(self):
        self._stream.close()

    def next_state(self):
        """The next event's state, "closed", or None if the stream ends."""
        for line in self._lines:
            self.received.append(line)
            if line == "event: closed":
                return "closed"
            if line.startswith("data: {"):
                self.state = json.loads(line.removeprefix("data: "))
                return self.state
        return None

    def until(self, condition):
        while not condition(self.state):
            assert (self.next_state() or self.listen()) != "closed"
        return self.state


def play_on(friends, stop=lambda state: state["count"], each_turn=lambda: None):
    """Everyone plays their lowest card, until the first of them sees a state at which to stop."""
    first, revision = friends[0], 0

    def waits_for_a_person(state):
        return state["revision"] > revision and (
            stop(state) or state["phase"] in ("your_turn", "friend_turn")
        )

    while True:
        revision = first.until(waits_for_a_person)["revision"]
        for friend in friends:
            friend.until(lambda state, revision=revision: state["revision"] >= revision)
        if stop(first.state):
            return
        each_turn()
        (mover,) = (friend for friend in friends if friend.state["phase"] == "your_turn")
        mover.do("play", **mover.lowest_move())
