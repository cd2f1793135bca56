"""Chiamata as the search sees it."""

from dataclasses import dataclass

import numpy as np

from briscola_env.agents import never_right
from briscola_env.agents.search.chiamata import belief
from briscola_env.agents.search.evaluator import Evaluator
from briscola_env.agents.search.model import Model, Plan, Settings
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.shuffle import new_streams
from briscola_env.game import chiamata, read
from briscola_env.game.bits import lowest, members
from briscola_env.game.cards import TOTAL_POINTS
from briscola_env.game.chiamata import HAND_SIZE, SEATS
from briscola_env.game.rules import NOBODY
from briscola_env.game.view import View, row_of


@dataclass(frozen=True)
class ChiamataSettings(Settings):
    auction: Plan
    """For bids and the call. With no tricks ahead, the critic values a world once a suit is called."""

    def plan_for(self, view: Ints) -> Plan:
        return super().plan_for(view) if chiamata.playing(view) else self.auction

    def model(self, evaluator: Evaluator) -> "ChiamataModel":
        return ChiamataModel(self, evaluator)


class ChiamataModel(Model):
    unit = "game points"

    def __init__(self, settings: ChiamataSettings, evaluator: Evaluator) -> None:
        self.settings, self._evaluator = settings, evaluator

    def worlds(self, view: Ints, seat: int, number: int, seed: int) -> Ints:
        known = view.tolist()
        moves = [chiamata.move(known, number) for number in range(read.num_moves(known))]
        streams = new_streams([seed, seat, *members(read.hand(known, seat)), *moves], 1)
        return belief.sample_worlds(belief.shipped(), view, seat, number, streams)

    def play_out(self, worlds: Ints, actions: Ints, until_tricks: Ints, seats: Ints) -> Floats:
        """The network plays every seat, on that seat's own view."""
        rows, results = np.arange(len(worlds)), np.full(len(worlds), np.nan, np.float32)
        while left := _advance(worlds, rows, actions, until_tricks, seats, results):
            rows = rows[:left]
            actions = self._choices(worlds, rows)
        if len(rows := np.flatnonzero(np.isnan(results))):
            results[rows] = self._evaluator.values(worlds, rows, seats[rows])
        return results

    def outlook(self, states: Ints, until_tricks: Ints, seats: Ints) -> Floats:
        return self.play_out(states, self._choices(states, np.arange(len(states))), until_tricks, seats)

    def partner_chances(self, view: View, holders: dict[int, tuple[float, ...]]) -> tuple[float, ...] | None:
        if not chiamata.playing(row := row_of(view)):
            return None
        if (partner := chiamata.partner(row)) == NOBODY:
            return holders[chiamata.called_card(row)]
        return tuple(float(seat == partner) for seat in range(SEATS))

    def _choices(self, worlds: Ints, rows: Ints) -> Ints:
        logits = self._evaluator.playout_logits(worlds, rows)
        never_right.rule_out(worlds, logits, rows)
        actions: Ints = logits.argmax(axis=1)
        return actions


@kernel
def _advance(
    worlds: Ints, rows: Ints, actions: Ints, until_tricks: Ints, seats: Ints, results: Floats
) -> int:
    """Play the actions, and note certain results.

    The rows that then wait for the network are moved to the front of `rows`, and counted.
    """
    waiting = 0
    for index in range(len(rows)):
        row = rows[index]
        world = worlds[row]
        chiamata.play(world, actions[index])
        # Where no choice is left that matters, any cards lead to the result.
        while not chiamata.hand_over(world) and (read.tricks(world) == HAND_SIZE - 1 or _is_settled(world)):
            chiamata.play(world, lowest(chiamata.legal_actions(world)))
        if chiamata.hand_over(world):
            results[row] = chiamata.return_for(world, seats[row])
        elif not chiamata.playing(world) or read.tricks(world) < until_tricks[row]:
            rows[waiting] = row
            waiting += 1
    return waiting


@jitable
def _is_settled(world: Ints) -> bool:
    """Whether a side has won, and can no longer take all the points."""
    if read.tricks(world) == 0:
        return False
    callers, target = (
        chiamata.callers_points(world, chiamata.partner(world)),
        chiamata.target_of(chiamata.bid(world)),
    )
    defenders = chiamata.points_taken(world) - callers
    return callers > 0 and defenders > 0 and (callers >= target or defenders > TOTAL_POINTS - target)
