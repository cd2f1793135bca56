"""Agents that remember the hand."""

import copy
import json
import random
import types
from typing import ClassVar

import gymnasium
import pytest
from random_play import TABLES, movers_views, options_id, random_deck

from briscola_env import BriscolaError, Game, GameBatch, parse_action, policy_agent
from briscola_env.agents import Agent, evaluate, load
from briscola_env.engine.asking import Seats, ask
from briscola_env.game.match import Match
from briscola_env.game.options import Options


class Diarists:
    """Gives out players that keep every view that they are shown."""

    def __init__(self):
        self.diaries = []

    def act(self, view):
        raise AssertionError("its players are to be asked")

    def new_hand(self):
        self.diaries.append(Diarist())
        return self.diaries[-1]


class Diarist(list):
    def act(self, view):
        self.append(view)
        return view.legal_actions[-1]


def play(seats, options, deck):
    """The views of a hand in which the agent sits everywhere."""
    match, views = Match(options, deck, 0), []
    while not match.over:
        views.append(match.view(match.turn))
        match.play(seats.act(views[-1]))
    return views


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_each_seat_of_each_hand_has_one_player_who_is_asked_in_order(options):
    agent = Diarists()
    seats = Seats(load(agent), "diarists")
    hands = [play(seats, options, random_deck(random.Random(seed))) for seed in (0, 0, *range(1, 9))]
    order = [*range(1, options.num_players), 0]
    assert agent.diaries == [[v for v in views if v.seat == seat] for views in hands for seat in order]
    assert any(max(views[-1].moves) >= 40 for views in hands) == options.trump_exchange


def test_a_broken_thread_gets_a_fresh_player():
    agent = Diarists()
    seats = Seats(load(agent), "diarists")
    own = [view for view in play(seats, Options(2), list(range(40))) if view.seat == 0]
    agent.diaries.clear()
    for view in (own[5], own[6], own[6], own[7]):  # as after two Undos
        seats.act(view)
    assert agent.diaries == [[own[5], own[6]], [own[6], own[7]]]


def test_a_lone_view_gets_a_fresh_player():
    agent, views = Diarists(), movers_views(Options(2), 1)[:6]
    assert [ask(load(agent), "diarists", view) for view in views] == [view.hand[-1] for view in views]
    assert agent.diaries == [[view] for view in views]


def test_new_hand_must_return_a_player():
    agent = Diarists()
    agent.new_hand = lambda: 3
    with pytest.raises(BriscolaError, match=r"'diarists': new_hand\(\) must return an object"):
        ask(load(agent), "diarists", movers_views(Options(2), 1)[0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("table", [{}, {"num_players": 4, "best_of": 3, "trump_exchange": True}])
def test_in_the_arena_each_player_sees_all_of_its_seats_hand(table):
    agent = Diarists()
    evaluate(agent, "greedy", hands=10, **table)
    assert len(agent.diaries) >= 10
    for diary in agent.diaries:
        moves = diary[-1].moves
        assert len({(view.seat, view.dealer, view.turned_up) for view in diary}) == 1
        assert all(moves[: len(view.moves)] == view.moves for view in diary)
        assert sum(view.legal_actions[-1] < 40 for view in diary) == 40 // diary[0].num_players


def in_a_list():
    seen = []
    return seen.extend, seen.clear, lambda: sum(seen)


def in_a_tensor():
    total = pytest.importorskip("torch").zeros(1)
    return lambda cards: total.add_(sum(cards)), total.zero_, lambda: int(total)


def in_a_helper():
    helper = types.SimpleNamespace(total=0)
    return (
        lambda cards: setattr(helper, "total", helper.total + sum(cards)),
        lambda: setattr(helper, "total", 0),
        lambda: helper.total,
    )


def in_a_closure():
    total = 0

    def add(cards):
        nonlocal total
        total += sum(cards)

    return add, lambda: add([-total]), lambda: total


class NeverForgets(Agent):
    """Its move depends on every view that it has been shown. Its `act_many` is only inherited."""

    def __init__(self, memory):
        self.memory = memory
        self.add, self.forget, self.total = memory()

    def act(self, view):
        self.add(view.hand)
        return view.legal_actions[self.total() % len(view.legal_actions)]


class NoticesANewHand(NeverForgets):
    def act(self, view):
        if len(view.moves) < view.num_players:
            self.forget()
        return super().act(view)


class ReturnsNothing(NeverForgets):
    def new_hand(self):
        self.forget()

    def act_many(self, views):
        raise AssertionError("it has new_hand")


class ReturnsItself(NeverForgets):
    def new_hand(self):
        self.forget()
        return self


class ReturnsAShallowCopy(NeverForgets):
    def new_hand(self):
        self.forget()
        return copy.copy(self)


class ReturnsAPlayer(NeverForgets):
    def new_hand(self):
        return NeverForgets(self.memory)


class NotAnAgent:
    def __init__(self, memory):
        inner = ReturnsNothing(memory)
        self.act, self.new_hand = inner.act, inner.new_hand


class Wrapper:
    """It forwards the `act_many` of a bot, which is not its own."""

    def __init__(self, memory):
        self.act = NeverForgets(memory).act

    def __getattr__(self, name):
        return getattr(load("greedy"), name)


KINDS = [NeverForgets, NoticesANewHand, ReturnsNothing, ReturnsItself, ReturnsAShallowCopy, ReturnsAPlayer]


def assert_plays_as_in_a_plain_loop(make_agents, path, **table):
    """`make_agents` gives an agent and its opponent. The loop takes its deals from the arena's records."""
    result = evaluate(*make_agents(), hands=6, records=path, **table)
    agents, returns = make_agents(), []
    for number, record in enumerate(map(json.loads, path.read_text().splitlines())):
        won, side = 0, number // 3
        for hand in record["hands"]:
            game = Game(result.num_players, result.trump_exchange, deck=hand["deck"], dealer=hand["dealer"])
            seated = [agents[(seat + side) % 2] for seat in range(result.num_players)]
            players = [getattr(agent, "new_hand", lambda: None)() or agent for agent in seated]
            for move in hand["moves"]:
                game.play(action := players[game.turn].act(game.view(game.turn)))
                assert action == parse_action(move)
            won += game.returns[side]
        returns.append((won > 0) - (won < 0))
    assert result.score == pytest.approx((sum(returns) / 6 + 1) / 2)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("memory", [in_a_list, in_a_tensor, in_a_helper, in_a_closure])
@pytest.mark.parametrize("kind", [*KINDS, NotAnAgent, Wrapper])
def test_the_arena_plays_what_a_plain_loop_does(kind, memory, players, jobs, tmp_path):
    assert_plays_as_in_a_plain_loop(
        lambda: (kind(memory), load("heuristic")), tmp_path / "games", num_players=players, jobs=jobs
    )


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("kind", KINDS)
def test_so_it_does_in_matches_with_one_object_in_every_seat(kind, players, tmp_path):
    table = {"num_players": players, "best_of": 3, "trump_exchange": True}
    assert_plays_as_in_a_plain_loop(lambda: [kind(in_a_list)] * 2, tmp_path / "games", **table)


def test_a_policy_is_asked_one_hand_at_a_time_unless_it_is_batched(tmp_path):
    def agents():
        rng = random.Random(0)
        return policy_agent(lambda *_: rng.randrange(3), "BriscolaSlots-v0"), load("greedy")

    assert_plays_as_in_a_plain_loop(agents, tmp_path / "games")
    sizes = []
    evaluate(
        policy_agent(lambda _, masks: sizes.append(len(masks)) or masks.argmax(1), batched=True), hands=20
    )
    assert sizes[0] == 10


@pytest.mark.parametrize("parent", [object, Agent])
def test_an_agent_with_its_own_act_many_and_no_new_hand_gets_many_hands_at_once(parent):
    sizes = []

    class Batched(parent):
        def act(self, view):
            raise AssertionError

        def act_many(self, views):
            sizes.append(len(views))
            return [view.hand[0] for view in views]

    evaluate(Batched(), hands=200)
    assert (sizes[0], sum(sizes)) == (100, 200 * 20)


class Lowest:
    def act(self, view):
        return view.legal_actions[0]


class Chat(Lowest):
    """`seated` has the instance that played each hand."""

    seated: ClassVar = []

    def new_hand(self):
        self.seated.append(self)


@pytest.mark.parametrize(("table", "playings"), [({}, 2), ({"variant": "chiamata"}, 5)], ids=str)
@pytest.mark.parametrize("against", ["greedy", f"{__name__}:Lowest"])
def test_an_agent_that_may_remember_meets_no_deal_before_it_must(table, playings, against, tmp_path):
    def deals_by_player(agent, name):
        Chat.seated.clear()
        evaluate(agent, against, hands=23 * playings, records=tmp_path / name, **table)
        decks = [
            str(json.loads(line)["hands"][0]["deck"]) for line in (tmp_path / name).read_text().splitlines()
        ]
        return list(zip(Chat.seated, decks, strict=True))

    met = deals_by_player(f"{__name__}:Chat", "factory")
    assert (len(set(met)), len({deck for _, deck in met})) == (23 * playings, 23)
    met = deals_by_player(Chat(), "object")
    assert (len(set(met[:23])), met) == (23, met[:23] * playings)


class SharesAPlayer(NeverForgets):
    def new_hand(self):
        return vars(self).setdefault("player", NeverForgets(self.memory))


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
@pytest.mark.parametrize("kind", [ReturnsNothing, ReturnsItself, NotAnAgent, SharesAPlayer])
def test_one_memory_for_many_hands_at_once_is_refused(kind, mode):
    def play(rows, opponent):
        envs, finished = gymnasium.make_vec("Briscola-v0", rows, mode, opponent=opponent, num_players=4), 0
        seen, _ = envs.reset(seed=0)
        for _ in range(21):
            seen, _, over, *_ = envs.step(seen["action_mask"].argmax(1))
            finished += over.sum()
        return finished

    agent = kind(in_a_list)
    assert (play(1, agent), play(1, agent), play(2, ReturnsAPlayer(in_a_list))) == (2, 2, 4)
    with pytest.raises(BriscolaError, match=r"new_hand\(\) must return a fresh player"):
        play(2, agent)


def test_an_agent_that_resets_itself_does_so_for_each_row_of_a_batch():
    games = GameBatch(20, seed=0, relabel_suits=False)
    fresh = [NeverForgets(in_a_list).act(view) for view in games.views()]
    assert games.actions_of(ReturnsNothing(in_a_list)).tolist() == fresh
