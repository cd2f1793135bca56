"""Chiamata among friends, and the secret of who holds the called card."""

import asyncio
import re
from contextlib import closing
from types import SimpleNamespace

import pytest
from friend_clients import play_on
from table_fixtures import MATCHES, TABLES, FixedShuffler, deck_of_five, serving

from briscola_env import parse_action
from briscola_env.app.variants import new_table
from briscola_env.app.web.friends import room
from briscola_env.app.web.friends.room import Pauses, Room
from briscola_env.app.web.party import Party, Person
from briscola_env.app.web.store import Store
from briscola_env.game.options import Options

NAMES = ("Anna", "Bruno", "Carla", "Dino", "Elena")
AUCTION = ("bid K", "pass", "pass", "pass", "pass", "call S")
KEPT = ("2S", "4S", "KS", "5S", "6S")  # by seat, for the last trick
DECK = deck_of_five(*KEPT)


def seated(friend, address, seats, **options):
    host, *guests = friends = [friend(NAMES[seat], address) for seat in seats]
    table = host.open_table(variant="chiamata", cards_left=True, **options)
    for guest, seat in zip(guests, seats[1:], strict=True):
        guest.join(table, seat)
    host.do("deal")
    for person in friends:
        person.until(lambda state: state["phase"] != "waiting")
    return friends


def received_until_it_falls(friend, address):
    """Of each browser, every answer and event of seven tricks, with all that it can ask on the way."""
    friends = seated(friend, address, range(5), hands=1)
    table, moves = friends[0].table, list(AUCTION)
    paths = [
        MATCHES,
        f"{TABLES}/{table}",
        *(f"{MATCHES}/{table}{end}" for end in ("", "/record", "/reviews/1")),
    ]
    for person in friends:
        del person.received[:]  # the waiting room's events race with its answers, and come before any deck
    for turn in range(len(AUCTION) + 35):
        (mover,) = (person for person in friends if person.state["phase"] == "your_turn")
        card = next(card for card in mover.state["scene"]["hands"][0] if card not in KEPT)
        if turn % 8 == 6:
            for person in friends:
                for path in paths:
                    person.request("GET", path)
                person.send(
                    "play", revision=person.state["revision"], move="AS" if person is not mover else "pass"
                )
                person.request("POST", f"{MATCHES}/{table}", json={"revision": 0, "action": "hint"})
        revision = mover.state["revision"]
        mover.do("play", revision=revision, move=moves.pop(0) if moves else card)
        for person in friends:
            person.until(
                lambda state, last=revision: state["revision"] > last and state["phase"] != "trick_over"
            )
    texts = ["\n".join(filter(None, person.received)) for person in friends]
    play_on(friends)
    holder = friends[0].state["count"]["contract"]["partner"]
    return [re.sub(rf'{table}|"started":"[^"]+"|event: ping\ndata: \n', "", text) for text in texts], holder


def test_until_it_falls_no_browser_is_sent_a_byte_that_tells_who_holds_the_called_card(
    tmp_path, roster, shuffler, friend
):
    """The king changes places with another seat's last card, the caller's too, and nothing else differs."""
    king, transcripts = parse_action("KS"), {}
    with serving(tmp_path, roster, shuffler, pauses=Pauses(trick=0, away=600, stream=600)) as address:
        for holder in (2, 0, 4):
            other = parse_action(KEPT[holder])
            shuffler.fix([{king: other, other: king}.get(card, card) for card in DECK])
            transcripts[holder], partner = received_until_it_falls(friend, address)
            assert partner == holder
    for holder in (0, 4):
        same = [one == other for one, other in zip(transcripts[2], transcripts[holder], strict=True)]
        assert same == [seat not in (2, holder) for seat in range(5)], "only those whose own cards differ"
    assert all(text.count('"revision"') > 48 for text in transcripts[2])


@pytest.mark.parametrize(("thought", "taken"), [(0.001, 0.9), (0.6, 0.9), (1.1, 1.8), (1.7, 1.8)])
def test_the_computers_pause_does_not_tell_how_long_it_thought(tmp_path, monkeypatch, thought, taken):
    clock, sleep = SimpleNamespace(now=0), asyncio.sleep

    def think(_, view):
        clock.now += thought
        return view.legal_actions[0]

    async def wait(seconds):
        clock.now += seconds
        await sleep(0)

    async def moment_of_the_move(store):
        table = new_table(Options(variant="chiamata"), "a", "a", FixedShuffler(dealer=3))
        stored = store.add(table, Party({0: Person("owner", "Anna")}, 0, False, dealt=True))
        watched = Room(stored, store, FixedShuffler(), SimpleNamespace(act=think), Pauses())
        async for state in watched.states_for("owner"):
            if state["revision"]:
                return clock.now
        return None

    monkeypatch.setattr(room, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(room, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": wait}))
    with closing(Store(tmp_path)) as store:
        assert asyncio.run(moment_of_the_move(store)) == pytest.approx(taken)


def test_friends_throw_a_hand_in_play_through_a_restart_and_open_a_rematch(
    tmp_path, roster, shuffler, friend
):
    def say(person, move):
        person.do(
            "play", revision=person.until(lambda state: state["phase"] == "your_turn")["revision"], move=move
        )
        person.until(lambda state: state["phase"] != "your_turn")

    shuffler.fix(DECK, DECK, dealer=3)
    with serving(tmp_path, roster, shuffler) as address:
        anna, carla = friends = seated(friend, address, (0, 2), hands=1)
        for person in friends:
            say(person, "pass")
        for person in friends:
            person.do("continue", revision=person.until(lambda state: state["count"])["revision"])
        say(anna, "bid 2 at 75")
        say(carla, "pass")
        anna.until(lambda state: state["phase"] == "your_turn")
    with serving(tmp_path, roster, shuffler, int(address.rpartition(":")[2])):
        assert [person.listen()["scene"]["caller"] for person in friends] == [0, 3]
        anna.do("play", revision=anna.state["revision"], move="call S")
        anna.until(lambda state: state["scene"]["called"])
        play_on(friends)
        assert (anna.state["phase"], abs(anna.state["totals"][0]) in (8, 16)) == ("match_over", True)
        assert carla.state["totals"] == anna.state["totals"][2:] + anna.state["totals"][:2]
        review = carla.request("GET", f"{MATCHES}/{carla.table}/reviews/2").json()
        assert (review["result"], review["verdicts"][0]["played"]) == (carla.state["totals"][0], "pass")
        rematch = carla.look(carla.do("play_again")["match"]["rematch"]).json()
        assert (rematch["variant"], rematch["hands"], rematch["seat"]) == ("chiamata", 1, 2)
