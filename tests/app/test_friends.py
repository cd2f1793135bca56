import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from friend_clients import play_on
from naive_rules import NaiveHand
from table_fixtures import MATCHES, TABLES, Lowest, deck_from, seeded_deck, serving

from briscola_env import action_text, replay
from briscola_env.agents import load
from briscola_env.app.web import store
from briscola_env.app.web.friends.room import Pauses

NAMES = ("Anna", "Bruno", "Carla", "Dino")


@pytest.fixture
def seat(friend):
    """Seats people at a new table, the first as its host."""

    def seat_them(*seats, address=None, deal=True, **options):
        host, *guests = friends = [friend(NAMES[number], address) for number in seats]
        table = host.open_table(**options)
        for guest, number in zip(guests, seats[1:], strict=True):
            guest.join(table, number)
        if deal:
            host.do("deal")
            for person in friends:
                person.until(lambda state: state["phase"] != "waiting")
        return friends

    return seat_them


def refusal(response):
    return response.status_code, response.json().get("code")


def cards_in(text):
    return set(re.findall(r"\b[24567JQK3A][DHCS]\b", text))


def is_away(place):
    return lambda state: state["seats"][place]["away"]


@pytest.mark.parametrize("partners_show", [False, True])
def test_no_browser_receives_a_card_that_its_seat_should_not_know(seat, friend, partners_show):
    friends = seat(0, 1, 2, 3, trump_exchange=True, cards_left=True, partners_show=partners_show)
    table, stranger = friends[0].table, friend("Eve")
    oracle = NaiveHand(seeded_deck(0), 3, 4, True)
    known = [{action_text(seeded_deck(0)[12])} for _ in friends]
    paths = [
        MATCHES,
        *(f"{MATCHES}/{table}{end}" for end in ("", "/record", "/reviews/1", "/reviews/1/given-away")),
    ]
    paths += [f"{TABLES}/{table}", f"{TABLES}/{table}/invitation"]
    turns = []

    def ask_for_everything():
        for number, person in enumerate(friends):
            if len(turns) % 5 == number:
                for path in paths:
                    person.request("GET", path)
                person.do("cards_left")
                person.send("play", revision=person.state["revision"], move="x7")
                person.request("POST", f"{MATCHES}/{table}", json={"revision": 0, "action": "hint"})
            shown = oracle.hands[(number + 2) % 4] if partners_show and len(turns) >= 28 else []
            assert set(filter(None, person.state["scene"]["hands"][2])) == set(map(action_text, shown))
            known[number] |= set(map(action_text, oracle.hands[number] + shown))
            assert cards_in("".join(person.received)) <= known[number]
            assert set(person.state["scene"]["hands"][0]) == set(map(action_text, oracle.hands[number]))
            person.received.clear()
        (mover,) = (number for number, person in enumerate(friends) if person.state["phase"] == "your_turn")
        turns.append(card := min(oracle.hands[mover]))
        oracle.step(card)
        for cards in known:
            cards.add(action_text(card))

    play_on(friends, each_turn=ask_for_everything)
    assert len(turns) == 40
    assert [
        stranger.request("GET", path).status_code for path in [*paths[1:], f"{TABLES}/{table}/events"]
    ] == [404] * 7
    for number, person in enumerate(friends):
        record = person.request("GET", f"{MATCHES}/{table}/record").json()
        assert [action for view, action in replay(record)] == turns
        assert next(replay(record))[0].seat == -number % 4, "each is seat 0 in their own record"
        assert person.state["scene"]["points"][0] == oracle.points[number % 2]


def test_a_finished_trick_shows_nobody_their_next_card(seat, tmp_path, roster, shuffler):
    shuffler.fix(deck_from("AH KH 2S 4D 7S 5D AS 3C 6C"))
    with serving(tmp_path / "slow", roster, shuffler, pauses=Pauses(trick=60)) as address:
        anna, bruno = seat(0, 1, address=address, num_players=2)
        play_on([anna, bruno], stop=lambda state: state["phase"] == "trick_over")
        assert refusal(anna.send("play", **anna.lowest_move())) == (409, "not_your_turn")
        assert refusal(anna.send("continue", revision=anna.state["revision"])) == (409, "moved_on")
    assert cards_in("".join(anna.received)) == {"AH", "2S", "7S", "AS", "4D"}
    assert cards_in("".join(bruno.received)) == {"KH", "4D", "5D", "AS", "AH"}
    assert bruno.state["scene"]["trick"] == [{"seat": 1, "card": "AH"}, {"seat": 0, "card": "4D"}]


def test_partners_play_a_match_against_the_computer_and_each_reviews_their_own_moves(seat):
    anna, carla = friends = seat(0, 2)
    assert (anna.state["names"], carla.state["names"]) == (
        ["Anna", None, "Carla", None],
        ["Carla", None, "Anna", None],
    )
    play_on(friends)
    while anna.state["phase"] == "hand_over":
        revision = anna.state["revision"]
        for _ in range(2):
            waiting = anna.do("continue", revision=revision)["match"]
        assert (waiting["phase"], waiting["seats"][0]["ready"]) == ("hand_over", True)
        carla.do("continue", revision=revision)
        anna.until(lambda state: not state["count"])
        play_on(friends)
    assert max(anna.state["wins"]) == 2
    reviews = [person.request("GET", f"{MATCHES}/{anna.table}/reviews/1").json() for person in friends]
    own, partners = ({verdict["played"] for verdict in review["verdicts"]} for review in reviews)
    assert (len(own), len(partners), own & partners) == (10, 10, set())
    second = carla.request("GET", f"{MATCHES}/{anna.table}/reviews/2/given-away").json()["given_away"]
    annas, listed = (person.request("GET", MATCHES).json()["matches"][0] for person in friends)
    assert listed["results"][-1] == carla.state["scene"]["points"]
    assert listed["given_away"][:2] == [reviews[1]["given_away"], second]
    assert annas["given_away"][:2] == [reviews[0]["given_away"], None]
    assert annas["judged_by"][:2] == [load("expert").pinned, None]

    rematch = carla.do("play_again")["match"]["rematch"]
    assert anna.do("play_again")["match"]["rematch"] == rematch
    assert [place["name"] for place in anna.look(rematch).json()["seats"]] == ["Carla", None, None, None]

    first, carla.table = carla.table, rematch
    carla.leave()
    carla.table = first
    carla.table = reopened = carla.do("play_again")["match"]["rematch"]
    carla.do("deal")
    anna.table = first
    assert len({rematch, reopened, anna.do("play_again")["match"]["rematch"]}) == 3, (
        "it was dealt without her"
    )


def test_an_exchange_is_offered_to_the_leader_alone(seat, shuffler):
    shuffler.fix(deck_from("AH KH 2S 4D 7S 5D AS"), dealer=0)
    anna, bruno = seat(0, 1, num_players=2, trump_exchange=True)
    assert anna.state["exchanges"] == []
    assert bruno.state["exchanges"][0] == {"seat": 0, "move": "x2", "gives": "2S", "takes": "AS"}
    bruno.do("play", revision=1, move="x2")
    assert anna.until(lambda state: state["revision"] == 2)["scene"]["exchanges"][0]["seat"] == 1


def test_of_people_racing_for_a_seat_one_gets_it(seat, friend):
    (host,) = seat(0, deal=False)
    racers = [friend(f"Racer {number}") for number in range(6)]
    for racer in racers:
        racer.look(host.table)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda racer: racer.send("sit", name=racer.name, seat=2), racers))
    assert sorted(map(refusal, answers)) == [(200, None)] + [(409, "seat_taken")] * 5
    (winner,) = (racer for racer, answer in zip(racers, answers, strict=True) if answer.is_success)
    assert winner.do("sit", name=winner.name, seat=2)["match"]["names"] == [winner.name, None, "Anna", None]
    assert winner.do("sit", name=winner.name, seat=1)["match"]["names"] == [winner.name, None, None, "Anna"]


def test_a_move_sent_many_times_or_out_of_turn_is_played_once_or_not_at_all(seat):
    anna, bruno = seat(0, 1, num_players=2)
    assert refusal(bruno.send("play", **bruno.lowest_move())) == (409, "not_your_turn")
    assert anna.send("play", **bruno.lowest_move()).status_code == 400
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda move: anna.send("play", **move), [anna.lowest_move()] * 4))
    assert sorted(map(refusal, answers)) == [(200, None)] + [(409, "moved_on")] * 3
    assert refusal(anna.send("deal")) == (409, "moved_on")
    assert len(bruno.look(bruno.table).json()["scene"]["trick"]) == 1


def test_friends_have_no_hint_no_undo_and_cards_left_only_if_the_host_chose(seat):
    anna, _ = seat(0, 1)
    assert refusal(anna.send("cards_left")) == (403, "no_cards_left")
    for action in ("hint", "undo", "cards_left"):
        for route in (MATCHES, TABLES):
            body = {"revision": 1, "action": action}
            assert anna.request("POST", f"{route}/{anna.table}", json=body).status_code == 400
    assert not anna.look(anna.table).json()["assisted"]


def test_the_link_shows_the_seats_until_the_deal_and_nothing_after_it(seat, friend):
    anna, bruno = seat(0, 1, deal=False)
    late = friend("Late")
    assert len(anna.table) == 32
    assert late.look(anna.table).json()["seat"] is None
    late.listen()
    assert refusal(bruno.send("deal")) == (403, "not_host")
    assert late.send("deal").status_code == 404
    assert refusal(anna.send("play", revision=0, move="2D")) == (409, "not_dealt")
    assert not cards_in("".join(anna.received) + anna.request("GET", f"{MATCHES}/{anna.table}").text)
    anna.do("deal")
    while (state := late.next_state()) != "closed":
        assert state["phase"] == "waiting"
    assert refusal(late.send("sit", name="Late", seat=2)) == (404, "table_dealt")
    assert refusal(late.look(anna.table)) == (404, "table_dealt")
    for body in ({}, {"reviewing": True}):
        assert late.request("POST", f"{TABLES}/{anna.table}/presence", json=body).status_code == 404
    assert not cards_in("".join(late.received))


def test_before_the_deal_a_seat_is_left_or_freed_and_the_host_closes_the_table(seat):
    anna, bruno, carla = seat(0, 1, 2, deal=False)
    assert refusal(bruno.send("unseat", seat=2)) == (403, "not_host")
    assert bruno.leave().status_code == 204
    assert anna.do("unseat", seat=2)["match"]["names"] == ["Anna", None, None, None]
    carla.until(lambda state: state["seat"] is None)
    anna.leave()
    assert carla.look(anna.table).status_code == 404
    assert anna.request("GET", MATCHES).json()["matches"] == []


def test_a_link_says_whether_it_is_dealt_closed_or_mistyped_also_after_a_restart(
    seat, friend, tmp_path, roster, shuffler
):
    def causes(address):
        late = friend("Late", address)
        return [refusal(late.look(table)) for table in (dealt.table, alone.table, closed.table, "0" * 32)]

    expected = [(404, code) for code in ("table_dealt", "table_dealt", "table_closed", "no_table")]
    with serving(tmp_path, roster, shuffler) as address:
        dealt, _ = seat(0, 1, address=address)
        (alone,), (closed,) = (seat(0, address=address, deal=False) for _ in range(2))
        alone.do("deal")
        closed.leave()
        assert causes(address) == expected
    with serving(tmp_path, roster, shuffler) as address:
        assert causes(address) == expected


def test_with_the_host_away_the_next_person_may_deal(seat):
    anna, carla, dino = seat(0, 2, 3, deal=False)
    assert not carla.state["may_deal"]
    anna.hang_up()
    carla.until(lambda state: state["may_deal"])
    assert refusal(dino.send("deal")) == (403, "not_host")
    assert carla.do("deal")["match"]["names"] == ["Carla", "Dino", "Anna", None]


def test_someone_in_a_review_is_not_away_and_may_still_be_played_for(seat):
    anna, bruno = seat(0, 1)
    bruno.hang_up()
    anna.until(is_away(1))
    bruno.request("POST", f"{TABLES}/{anna.table}/presence", json={"reviewing": True})
    assert not anna.until(lambda state: state["seats"][1]["reviewing"])["seats"][1]["away"]
    anna.do("hand_over", seat=1)
    for body, is_handed_over in (({"reviewing": True}, True), ({}, False)):
        own = bruno.request("POST", f"{TABLES}/{anna.table}/presence", json=body).json()["seats"][0]
        assert own["handed_over"] == own["reviewing"] == is_handed_over


def test_a_host_who_deals_alone_has_an_ordinary_match(seat, shuffler):
    shuffler.fix(dealer=0)
    (anna,) = seat(0, deal=False)
    match = anna.do("deal")["match"]
    assert ("names" in match, match["phase"], len(match["scene"]["trick"])) == (False, "your_turn", 3)
    hint = anna.request("POST", f"{MATCHES}/{match['id']}", json={"revision": 0, "action": "hint"})
    assert hint.json()["match"]["assisted"]


def test_a_seat_is_handed_over_only_while_its_player_is_away_and_is_theirs_again_on_return(seat):
    anna, bruno, carla = seat(0, 1, 2)
    assert refusal(anna.send("hand_over", seat=1)) == (409, "not_away")
    bruno.hang_up()
    anna.until(is_away(1))
    anna.do("play", **anna.lowest_move())
    assert refusal(carla.send("hand_over", seat=1)) == (403, "not_host")
    anna.do("hand_over", seat=1)
    carla.until(lambda state: state["phase"] == "your_turn")
    assert len(bruno.listen()["scene"]["hands"][0]) == 2
    assert (bruno.state["seats"][0]["handed_over"], bruno.state["seats"][0]["away"]) == (False, False)
    anna.until(lambda state: state["revision"] == 3)
    play_on(
        [anna, bruno, carla],
        stop=lambda state: state["phase"] == "friend_turn" and state["scene"]["turn"] == 1,
    )
    assert bruno.state["phase"] == "your_turn"


def test_with_the_host_gone_the_next_person_may_hand_over(seat):
    anna, carla, dino = seat(0, 2, 3)
    anna.hang_up()
    assert carla.until(is_away(2))["may_hand_over"]
    assert refusal(dino.send("hand_over", seat=0)) == (403, "not_host")
    carla.do("hand_over", seat=0)
    assert len(carla.until(lambda state: state["phase"] == "your_turn")["scene"]["trick"]) == 2


def test_a_connection_that_is_never_closed_still_shows_its_player_away(seat, tmp_path, roster, shuffler):
    with serving(tmp_path / "brief", roster, shuffler, pauses=Pauses(away=0.3, stream=0.3)) as address:
        anna, _asleep = seat(0, 1, address=address)
        assert anna.until(is_away(1))["seats"][1]["name"] == "Bruno"


def test_someone_who_leaves_for_good_gives_their_seat_to_the_computer(seat):
    anna, bruno = seat(0, 1, num_players=2)
    anna.leave()
    assert anna.request("GET", MATCHES).json()["matches"] == []
    assert bruno.until(lambda state: state["phase"] == "your_turn")["names"] == ["Bruno", "Anna"]
    assert [place["left"] for place in bruno.state["seats"]] == [False, True]
    assert anna.look(anna.table).status_code == 404
    bruno.leave()
    assert bruno.look(bruno.table).status_code == 404


def test_deleting_a_finished_match_changes_nothing_for_the_other(seat, tmp_path):
    anna, bruno = friends = seat(0, 1, num_players=2, best_of=1)
    play_on(friends)
    paths = [*(f"{MATCHES}/{anna.table}{end}" for end in ("", "/record", "/reviews/1")), MATCHES]
    before = [anna.request("GET", path).json() for path in paths]
    assert bruno.leave().status_code == 204
    assert [anna.request("GET", path).json() for path in paths] == before
    assert not anna.look(anna.table).json()["seats"][1]["handed_over"]
    assert [bruno.request("GET", path).status_code for path in paths[:3]] == [404] * 3
    anna.leave()
    with closing(sqlite3.connect(tmp_path / "matches.sqlite3")) as database:
        assert not [line for line in database.iterdump() if line.startswith("INSERT")]


def test_a_damaged_match_leaves_only_the_list_of_whoever_deletes_it(seat, tmp_path):
    anna, bruno = seat(0, 1)
    with closing(sqlite3.connect(tmp_path / "matches.sqlite3", isolation_level=None)) as database:
        database.execute("UPDATE matches SET record = '[]'")
        anna.leave()
        assert [len(person.request("GET", MATCHES).json()["matches"]) for person in (anna, bruno)] == [0, 1]
        bruno.leave()
        assert database.execute("SELECT count(*) FROM matches").fetchone() == (0,)


def test_the_computers_moves_for_someone_are_told_to_them_and_are_not_theirs(seat):
    anna, bruno = friends = seat(0, 1, num_players=2, best_of=1)
    play_on(friends, stop=lambda state: sum(state["scene"]["tricks"]) == 2)
    bruno.hang_up()
    anna.until(is_away(1))
    anna.do("hand_over", seat=1)
    anna.until(lambda state: state["seats"][1]["handed_over"])
    play_on([anna], stop=lambda state: sum(state["scene"]["tricks"]) == 5 and state["phase"] == "your_turn")
    made = 3 + len(anna.state["scene"]["trick"])
    assert (bruno.listen()["missed"], anna.state["missed"]) == (made, 0)
    play_on(friends)
    assert bruno.state["missed"] == 0

    review = f"{MATCHES}/{anna.table}/reviews/1"
    quick = bruno.request("GET", f"{review}/given-away").json()["given_away"]
    annas, brunos = (person.request("GET", review).json() for person in friends)
    assert [verdict["trick"] for verdict in brunos["verdicts"]] == [1, 2, *range(3 + made, 21)]
    assert (len(annas["verdicts"]), brunos["given_away"]) == (20, 0.5 * (19 - made))
    assert 0 < quick <= brunos["given_away"]
    listed = [person.request("GET", MATCHES).json()["matches"][0] for person in friends]
    assert [match["stood_in"] for match in listed] == [[0], [made]]


def test_cards_left_marks_only_the_seat_that_opened_it(seat):
    friends = seat(0, 1, 2, cards_left=True)
    for person in friends[:2]:
        person.do("cards_left")  # only the first is on turn
    assert [person.look(person.table).json()["assisted"] for person in friends] == [True, False, False]
    listed = [person.request("GET", MATCHES).json()["matches"][0] for person in friends]
    assert [match["assisted"] for match in listed] == [True, False, False]


def test_a_browser_at_its_limit_takes_no_new_seat_but_may_change_seats(seat, friend, monkeypatch):
    anna, bruno = seat(0, 1, deal=False)
    carla = friend("Carla")
    carla.request("POST", MATCHES, json={})
    carla.look(anna.table)
    monkeypatch.setattr(store, "MAX_MATCHES_PER_OWNER", 1)
    assert refusal(carla.send("sit", name="Carla", seat=2)) == (409, "browser_full")
    assert bruno.do("sit", name="Bruno", seat=2)["match"]["names"] == ["Bruno", None, "Anna", None]


def test_a_restart_comes_back_to_the_same_move_and_the_table_goes_on(seat, tmp_path, roster, shuffler):
    folder = tmp_path / "restarted"
    with serving(folder, roster, shuffler, pauses=Pauses(computer=60)) as address:
        anna, carla = seat(0, 2, address=address)
        played = anna.do("play", **anna.lowest_move())["match"]
    with serving(folder, roster, shuffler, int(address.rpartition(":")[2])):
        carla.listen()
        carla.until(lambda state: state["phase"] == "your_turn")
        assert anna.listen()["scene"]["hands"][0] == played["scene"]["hands"][0]
        assert (played["phase"], anna.state["revision"]) == ("computer_turn", played["revision"] + 1)


@pytest.mark.parametrize("fault", [lambda view: 1 / 0, lambda view: 41], ids=["raises", "illegal"])
def test_a_failing_agent_spoils_neither_its_table_nor_another(seat, roster, monkeypatch, fault):
    (anna, carla), others = seat(0, 2), seat(0, 1, num_players=2)
    monkeypatch.setattr(roster.agents["standard"], "act", fault)
    anna.do("play", **anna.lowest_move())
    stuck = carla.until(lambda state: state["trouble"])
    assert (stuck["trouble"], len(stuck["scene"]["trick"])) == ("agent_failed", 1)
    others[0].do("play", **others[0].lowest_move())
    monkeypatch.undo()
    assert carla.until(lambda state: state["phase"] == "your_turn")["trouble"] is None


def test_a_table_says_so_when_its_agents_name_has_gone_to_one_for_two_players(seat, roster, monkeypatch):
    anna, carla = seat(0, 2)
    monkeypatch.setattr(type(roster), "at_table", {"standard": [2]})
    anna.do("play", **anna.lowest_move())
    assert carla.until(lambda state: state["trouble"])["trouble"] == "agent_gone"


def test_each_of_the_computers_seats_has_one_player_for_the_hand(seat, roster):
    class Counting(Lowest):
        def __init__(self):
            self.views = []

        def new_hand(self):
            players.append(Counting())
            return players[-1]

        def act(self, view):
            self.views.append((view.seat, len(view.moves) // 4))
            return super().act(view)

    players, roster.agents["standard"] = [], Counting()
    play_on(seat(0, 2))
    assert [player.views for player in players] == [[(seat, trick) for trick in range(10)] for seat in (1, 3)]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Nicolo\u0300 \t Bo\r\n", "Nicolò Bo"),
        ("<img src=x onerror=a>", "<img src=x onerror=a>"),
        ("'); DROP TABLE seats;--", "'); DROP TABLE seats;--"),
        ("علی\u200cمحمد", "علی\u200cمحمد"),
        ("𠮷" * 24, "𠮷" * 24),
        ("x" * 25, None),
        (" \u200b ", None),
        ("\u3164", None),
        ("\u2800 \uffa0\u115f", None),
        ("민준 ❤\ufe0f", "민준 ❤\ufe0f"),
        ("a\u202eb", None),
        ("a\0", None),
        ("\ud800", None),
    ],
    ids=ascii,
)
def test_a_name_is_text_in_any_script_within_its_length(client, typed, name):
    response = client.post(TABLES, content=json.dumps({"name": typed}))
    if name:
        assert client.get(MATCHES).json()["matches"][0]["names"][0] == name
    else:
        assert refusal(response) == (400, "bad_name")
        assert "24" in response.json()["detail"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        *(
            ({"action": "sit", "name": name, "seat": 1}, "has that name already")
            for name in ("ANNA", "An\u200bna", "Anna \u3164", "Anna\u2800\ufe0f", "\uff21nna")
        ),
        ({"action": "sit", "name": "Bruno", "seat": 4}, "seat must be from 0 to 3"),
        ({"action": "sit", "name": 5, "seat": 1}, "must be text"),
        ({"action": "sit", "seat": 1}, "lacks name"),
        ({"action": "deal", "seat": 1}, "unknown key"),
        ({"action": ["sit"]}, "unknown action"),
        ([], "must be an object"),
    ],
)
def test_a_bad_request_names_its_cause_and_seats_nobody(client, body, cause):
    table = f"{TABLES}/{client.post(TABLES, json={'name': 'Anna'}).json()['id']}"
    client.cookies.clear()
    assert cause in client.post(table, json=body).json()["detail"]
    assert client.get(table).json()["names"] == ["Anna", None, None, None]
