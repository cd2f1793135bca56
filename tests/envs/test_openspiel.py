import pickle
import random
from collections import Counter

import numpy as np
import pytest
from envs.playing import Spy
from naive_chiamata import CARDS, NaiveChiamata, random_hand
from naive_rules import NaiveHand
from random_play import TABLES, options_id

from briscola_env import BriscolaError, Game, View
from briscola_env.agents import evaluate
from briscola_env.game.options import Options

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python.algorithms import evaluate_bots, generate_playthrough, ismcts, mcts  # noqa: E402
from open_spiel.python.bots.uniform_random import UniformRandomBot  # noqa: E402
from open_spiel.python.observation import make_observation  # noqa: E402

from briscola_env.envs.openspiel import as_agent, as_bot, state_from_view  # noqa: E402

CHIAMATA, SHOWING = Options(variant="chiamata"), Options(4, partners_show=True)
every_table = pytest.mark.parametrize("options", [*TABLES, CHIAMATA, SHOWING], ids=options_id)


def load(options):
    if options == CHIAMATA:
        return pyspiel.load_game("python_chiamata")
    parameters = {"players": options.num_players, "trump_exchange": options.trump_exchange}
    return pyspiel.load_game("python_briscola", parameters | {"partners_show": options.partners_show})


def dealt(options, seed):
    state, rng = load(options).new_initial_state(), random.Random(seed)
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def knowledge(state, seat):
    return state.information_state_string(seat), state.information_state_tensor(seat)


@every_table
def test_openspiels_own_checks_pass(options):
    pyspiel.random_sim_test(load(options), num_sims=2, serialize=True, verbose=False)


def test_the_default_is_two_players_and_a_bad_table_is_refused():
    game = pyspiel.load_game("python_briscola")
    assert (game.num_players(), game.get_parameters()["trump_exchange"]) == (2, False)
    assert pickle.loads(pickle.dumps(game)).num_players() == 2
    with pytest.raises(BriscolaError, match="2 or 4"):
        pyspiel.load_game("python_briscola(players=3)")


@every_table
def test_it_is_our_game_and_a_resampled_state_looks_the_same_to_its_seat(options):
    sampler, differed = pyspiel.UniformProbabilitySampler(0, 0.0, 1.0), 0
    for seed in range(2):
        state = dealt(options, seed)
        dealer, *deck = state.history()
        game = Game(**options.keywords(), deck=deck, dealer=dealer)
        while not game.over:
            assert (state.current_player(), state.legal_actions()) == (game.turn, list(game.legal_actions))
            for seat in (game.turn, (game.turn + 1) % options.num_players):
                other = state.resample_from_infostate(seat, sampler)
                assert knowledge(other, seat) == knowledge(state, seat)
                assert other.observation_tensor(seat) == state.observation_tensor(seat)
                assert other.view(seat) == game.view(seat)
                differed += other.history() != state.history()
            state.apply_action(action := game.legal_actions[-1])
            game.play(action)
        assert state.is_terminal()
        assert state.returns() == list(game.returns)
    assert differed > 150


def test_resampling_is_even_and_works_while_dealing():
    state, sampler = dealt(TABLES[0], 0), pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
    tops = Counter(state.resample_from_infostate(0, sampler).history()[8] for _ in range(720))
    assert set(tops) == set(state.view(0).unseen)
    assert max(tops.values()) < 40
    dealing = state.get_game().new_initial_state().child(1).child(5)
    assert len(dealing.resample_from_infostate(0, sampler).history()) == 2


def test_the_information_state_recalls_when_a_card_was_drawn_though_a_view_does_not():
    deck, states = list(range(40)), []
    for places in ((0, 2, 4, 8), (0, 2, 8, 4)):  # seat 0 leads 2D, loses the trick, and draws second
        order = dict(zip((0, 2, 4, 8), places, strict=True))
        states.append(load(TABLES[0]).new_initial_state())
        for action in (1, *(order.get(card, card) for card in deck), 0, 1):
            states[-1].apply_action(action)
    assert NaiveHand(deck, 1, 2, False).hands[0] == [0, 2, 4]
    assert states[0].view(0) == states[1].view(0)
    assert all(a != b for a, b in zip(*(knowledge(state, 0) for state in states), strict=True))
    assert knowledge(states[0], 1) == knowledge(states[1], 1)


def test_chiamatas_information_state_is_the_view_and_tells_every_view_apart():
    known = {}
    for seed in range(8):
        auction = [move for move in random_hand(seed)[1].moves if move not in CARDS]
        for moves in range(len(auction) + 1):
            view = View.from_dict(NaiveChiamata(CARDS, 4).view(0) | {"moves": auction[:moves]})
            first, second = (knowledge(state_from_view(view, world), 0) for world in (0, 1))
            assert first == second
            known[view] = first[0], tuple(first[1])
    assert (
        len({text for text, _ in known.values()})
        == len({bits for _, bits in known.values()})
        == len(known)
        > 30
    )


def test_chiamata_is_a_game_of_its_own():
    game = pickle.loads(pickle.dumps(load(CHIAMATA)))
    assert (game.num_players(), game.num_distinct_actions(), game.max_utility()) == (5, 116, 48)
    with pytest.raises(BriscolaError, match="for 5 players"):
        pyspiel.load_game("python_chiamata(players=4)")
    rng = np.random.RandomState(0)
    search = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 2, random_state=rng)
    bots = [as_bot(as_agent(search, seed=0)), *(as_bot("heuristic") for _ in range(4))]
    returns = evaluate_bots.evaluate_bots(game.new_initial_state(), bots, rng)
    assert any(returns)
    assert sum(returns) == 0


@pytest.mark.parametrize("partners_show", [False, True])
def test_a_bot_keeps_to_the_game_that_it_was_made_for_when_partners_show(partners_show):
    class Measures(OnlySteps):
        def step(self, state):
            sizes.add(len(state.observation_tensor()))
            return super().step(state)

    sizes, game = set(), Game(4, partners_show=True, seed=0)
    agent = as_agent(Measures(), partners_show=partners_show)
    while not game.over:
        view = game.view(game.turn)
        assert state_from_view(view).view(view.seat) == view
        game.play(agent.act(view))
    assert sizes == {800 if partners_show else 760}


def test_an_illegal_action_changes_nothing():
    state = dealt(TABLES[0], 0)
    dealing = state.get_game().new_initial_state().child(0).child(7)
    for each, action in ((state, state.view(0).turned_up), (dealing, 7)):
        before = str(each), each.history()
        with pytest.raises(BriscolaError):
            each.apply_action(action)
        assert (str(each), each.history()) == before


@pytest.mark.parametrize("players", [2, 4])
def test_ismcts_plays_in_the_arena(players):
    game, rng = pyspiel.load_game("python_briscola", {"players": players}), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 4, random_state=rng)
    result = evaluate(as_agent(bot, seed=0), "random", hands=2, num_players=players)
    assert (result.agent, result.wins + result.draws + result.losses) == ("ISMCTSBot", 2)


def test_a_bot_in_the_arena_is_shown_a_world_and_not_the_deal():
    game = Game(4, seed=0)
    state = state_from_view(game.view(game.turn), seed=0)
    assert state.view(game.turn) == game.view(game.turn)
    assert state.view((game.turn + 1) % 4) != game.view((game.turn + 1) % 4)
    bots = [pyspiel.make_uniform_random_bot(seat, 0) for seat in range(4)]
    assert evaluate(as_agent(bots), "random", hands=2, num_players=4).hands == 2


def test_our_agents_play_as_bots_that_get_only_a_view():
    game, rng, spy = load(TABLES[0]), np.random.RandomState(0), Spy()
    bots = [as_bot("heuristic"), pyspiel.make_uniform_random_bot(1, 0)]
    returns = [evaluate_bots.evaluate_bots(game.new_initial_state(), bots, rng)[0] for _ in range(30)]
    assert np.mean(returns) > 0.5
    pyspiel.evaluate_bots(game.new_initial_state(), [as_bot("greedy"), as_bot(spy)], 0)
    assert [(view.seat, len(view.moves) // 2) for view in spy.views] == [(1, trick) for trick in range(20)]


@pytest.mark.parametrize(
    "make",
    [
        lambda game, seat: pyspiel.make_uniform_random_bot(seat, 0),
        lambda game, seat: pyspiel.make_stateful_random_bot(game, seat, 0),
        lambda game, seat: pyspiel.load_bot(
            "fixed_action_preference", game, seat, {"actions": ":".join(map(str, range(40)))}
        ),
        lambda game, seat: UniformRandomBot(seat, np.random.RandomState(0)),
    ],
    ids=["uniform", "stateful", "preference", "python"],
)
def test_bots_made_for_a_seat_play_there_and_are_refused_elsewhere(make):
    game = load(TABLES[0])
    first, second = make(game, 0), make(game, 1)
    assert evaluate(as_agent([first, second]), "random", hands=4).hands == 4
    for misplaced in (first, [second, first]):
        with pytest.raises(BriscolaError, match="a bot for each seat"):
            evaluate(as_agent(misplaced), "random", hands=2)


class Follower(pyspiel.Bot):
    """Keeps a state of its own, from `restart` and `inform_action` alone."""

    def __init__(self, game):
        super().__init__()
        self.game = game

    def restart(self):
        self.state = self.game.new_initial_state()

    def inform_action(self, state, player, action):
        assert (state.history(), player) == (self.state.history(), self.state.current_player())
        self.state.apply_action(action)

    def step(self, state):
        self.state.apply_action(action := self.state.legal_actions()[0])
        return action


class OnlySteps:
    def step(self, state):
        return state.legal_actions()[0]


def test_a_bot_that_follows_the_game_scores_as_one_that_reads_the_state():
    bots = Follower(pyspiel.load_game("python_briscola(players=4)")), OnlySteps()
    results = [evaluate(as_agent(bot, name="it"), "greedy", hands=4, num_players=4) for bot in bots]
    assert results[0].to_dict() == results[1].to_dict()


def test_the_compiled_ismcts_is_refused_before_it_crashes():
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, 4, -1, policy, False, False)
    with pytest.raises(BriscolaError, match=r"use open_spiel\.python"):
        as_agent(bot)


@pytest.mark.parametrize("name", ["python_briscola", "python_chiamata"])
def test_a_playthrough_is_written_without_the_observers_that_the_game_lacks(name):
    public = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    assert make_observation(pyspiel.load_game(name), public) is None
    assert "IsTerminal() = True" in generate_playthrough.playthrough(name, None, seed=0)
