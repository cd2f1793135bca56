"""Fixed deals and predictable agents for the tests of the table."""

import itertools
import random
import re
import socket
import subprocess
import threading
import time
from contextlib import closing, contextmanager

import numpy as np
from programs import program

from briscola_env.agents import Agent
from briscola_env.agents.search.analysis import Analysis
from briscola_env.app.table.table import Phase, Shuffler
from briscola_env.app.variants import new_table
from briscola_env.app.web.friends.room import Pauses
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.server import address_of, bind, create_app, listen, server_for
from briscola_env.app.web.store import Store
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import new_streams
from briscola_env.game.cards import parse_action
from briscola_env.game.options import Options

MATCHES = "/api/table/v1/matches"
TABLES = "/api/table/v1/tables"
QUICK = Pauses(computer=0, trick=0, retry=0.05, away=0.3)
VIEW = {
    "num_players": 2,
    "trump_exchange": False,
    "dealer": 1,
    "seat": 0,
    "turned_up": "7S",
    "hand": ["AH", "3C", "2S"],
    "moves": ["KD", "2D"],
}


class FixedShuffler(Shuffler):
    """Deals these decks, and then seeded ones. By default the person leads."""

    def __init__(self, *decks, dealer=-1):
        self.fix(*decks, dealer=dealer)

    def fix(self, *decks, dealer=-1):
        self._decks = itertools.chain(decks, map(seeded_deck, itertools.count()))
        self._dealer = dealer

    def deck(self):
        return next(self._decks)

    def first_dealer(self, players):
        return self._dealer % players


class Lowest(Agent):
    """Plays its lowest-numbered card, as the tests' person does. In an auction it passes."""

    def act(self, view):
        return view.legal_actions[0]


class PlainCoach:
    """Sure that the last legal action wins 80% of hands, and any other 30%."""

    def analyse(self, view):
        if view.num_players == 5:
            return plain_chiamata_analysis(view)
        best = view.legal_actions[-1]
        chances = {action: 0.8 if action == best else 0.3 for action in view.legal_actions}
        return Analysis(best, chances, dict.fromkeys(chances, 0.0))

    def act(self, view):
        return self.analyse(view).action

    def worlds(self, view):
        return RawBatch(Options(view.num_players), new_streams(0, 4), [view]).states

    def outlook(self, views, worlds):
        return np.full(len(views), 0.5)


def plain_chiamata_analysis(view):
    """Sure that the second legal action brings 1.5 game points, and that the next seat is the partner."""
    best = view.legal_actions[:2][-1] if view.legal_actions else None
    values = {action: 1.5 if action == best else -0.5 for action in view.legal_actions}
    partners = (
        None if view.called_card is None else tuple(np.roll([0, 0.7, 0.1, 0.1, 0.1], view.seat).tolist())
    )
    return Analysis(best, values, dict.fromkeys(values, 0.0), {}, partners, "game points")


def plain_roster(*checkpoints):
    """Standard plays as `Lowest`, and the coach is `PlainCoach`, whatever the networks may be."""
    roster = Roster(checkpoints)
    roster.agents["standard"] = Lowest()
    roster.coach = PlainCoach()
    return roster


@contextmanager
def serving(folder, roster, shuffler, port=0, pauses=QUICK, **settings):
    """A real server on a thread, and its address. At the end it cuts every connection, as a kill would."""
    with bind("127.0.0.1", port) as listener, closing(Store(folder)) as store:
        listen(listener)
        server = server_for(create_app(store, roster, shuffler, pauses=pauses, **settings))
        server.config.timeout_graceful_shutdown = 0.01
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield address_of(listener)
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def nginx_with(server, folder):
    """nginx with this `server` block, and the free port that has taken the place of PORT in it."""
    assert re.findall(r"listen ([^\s;]+)", server) == ["127.0.0.1:PORT"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    spools = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    alone = "daemon off; master_process off; pid nginx.pid; events {}"
    server = server.replace(":PORT", f":{port}")
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {spools} {server} }}")
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not (folder / "nginx.pid").exists():
                assert nginx.poll() is None
                time.sleep(0.05)
            yield port
        finally:
            nginx.terminate()


def seeded_deck(seed):
    return random.Random(seed).sample(range(40), 40)


def deck_from(top):
    """A deck that begins with these cards, such as "AS 3H"."""
    cards = [parse_action(card) for card in top.split()]
    return cards + [card for card in seeded_deck(0) if card not in cards]


def deck_of_five(*hands):
    """A deck that gives the seats after the dealer these cards, such as "AS 3H", among their eight."""
    given = [[parse_action(card) for card in hand.split()] for hand in (*hands, *[""] * (5 - len(hands)))]
    rest = (card for card in seeded_deck(0) if card not in itertools.chain(*given))
    full = [[*hand, *itertools.islice(rest, 8 - len(hand))] for hand in given]
    return [card for turn in zip(*full, strict=True) for card in turn]


def table_with(*decks, players=2, exchange=False, best_of=3, dealer=-1):
    table = new_table(Options(players, exchange, best_of), "a", "b", FixedShuffler(*decks, dealer=dealer))
    answer(table)
    return table


def answer(table):
    list(table.computer_moves(lambda _, view: Lowest().act(view)))


def step(table):
    """Play the lowest card or go on, and let the computer answer."""
    if table.phase is Phase.YOUR_TURN:
        table.play(table.match.view(0).hand[0])
    else:
        table.go_on(FixedShuffler())
    answer(table)


def play_hand(table):
    while not table.scored_hands:
        step(table)
    return table


def drawn_deck():
    """A deck that ends 60-60 when two players play their lowest cards and the person leads."""
    decks = map(seeded_deck, itertools.count())
    return next(deck for deck in decks if play_hand(table_with(deck)).match.points == (60, 60))
