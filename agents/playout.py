"""What an action is worth in given worlds, when the network plays on from there in every seat."""

import numpy as np

from briscola_env.agents import endgame
from briscola_env.agents.network import Network, action_logits
from briscola_env.game import rules
from briscola_env.game.batch import Floats, Ints, encode_movers
from briscola_env.game.bits import count, lowest
from briscola_env.game.compiled import kernel


def play_out(actor: Network, critic: Network, worlds: Ints, action: int, until_trick: int) -> Floats:
    """The chance in each world that the seat on turn wins the hand after `action`; a draw counts half.

    Each seat sees only its own cards. The critic values the hands that reach `until_trick` undecided.
    """
    states = worlds.copy()
    results = np.full(len(states), np.nan, np.float32)  # for side 0, from -1 to 1
    rows = _advance(states, np.arange(len(states)), np.full(len(states), action), until_trick, results)
    while len(rows):
        rows = _advance(states, rows, action_logits(actor, states, rows).argmax(axis=1), until_trick, results)
    undecided = np.flatnonzero(np.isnan(results))
    if len(undecided):
        for_mover = critic(encode_movers(states, undecided, True)[0])[:, 0].clip(-1, 1)
        results[undecided] = np.where(states[undecided, rules.TURN] % 2, -for_mover, for_mover)
    chances: Floats = (1 + (1 - 2 * int(worlds[0, rules.TURN] % 2)) * results) / np.float32(2)
    return chances


@kernel
def _advance(states: Ints, rows: Ints, actions: Ints, until_trick: int, results: Floats) -> Ints:
    """Play the actions, note each result that is now certain, and return the rows that play on."""
    going = np.zeros(len(rows), np.bool_)
    for index, row in enumerate(rows):
        state = states[row]
        rules.play(state, actions[index])
        while count(rules.legal_actions(state)) == 1:
            rules.play(state, lowest(rules.legal_actions(state)))
        if rules.hand_over(state) or rules.hand_decided(state):
            results[row] = np.sign(rules.lead(state))
        elif endgame.is_endgame(state):
            results[row] = np.sign(endgame.best_card(state)[1]) * (1 - 2 * state[rules.TURN])
        else:
            going[index] = state[rules.TRICKS] < until_trick
    return rows[going]
