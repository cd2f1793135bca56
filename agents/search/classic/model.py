"""The classic game as the search sees it."""

from dataclasses import dataclass

import numpy as np

from briscola_env.agents.bots import endgame
from briscola_env.agents.search.classic import belief
from briscola_env.agents.search.classic.playout import is_teams_turn, play_out, team_up
from briscola_env.agents.search.classic.styles import Playing
from briscola_env.agents.search.evaluator import Evaluator
from briscola_env.agents.search.model import Model, Settings
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.shuffle import Streams, new_streams
from briscola_env.game import read, rules
from briscola_env.game.bits import members


@dataclass(frozen=True)
class ClassicSettings(Settings):
    belief: belief.BeliefSettings

    def model(self, evaluator: Evaluator) -> "ClassicModel":
        return ClassicModel(self, evaluator)


class ClassicModel(Model):
    unit = "chance"
    settings: ClassicSettings

    def __init__(self, settings: ClassicSettings, evaluator: Evaluator) -> None:
        self.settings, self.evaluator = settings, evaluator

    def worlds(self, view: Ints, seat: int, number: int, seed: int) -> Ints:
        worlds = self.sample_worlds(view, seat, number, new_streams([seed, *read.moves_and_hands(view)], 1))
        if rules.partners_cards(view, seat):
            team_up(worlds, seat)
        return worlds

    def sample_worlds(self, view: Ints, seat: int, number: int, streams: Streams, /) -> Ints:
        settings = self.settings.belief
        moves = 0 if endgame.is_endgame(view) else settings.moves_explained(view)
        return belief.sample_worlds(self.evaluator, settings, view, seat, number, moves, streams)

    def play_out(self, worlds: Ints, actions: Ints, until_tricks: Ints, seats: Ints) -> Floats:
        return play_out(self.evaluator, self.settings.belief.styles, worlds, actions, until_tricks, seats)

    def outlook(self, states: Ints, until_tricks: Ints, seats: Ints) -> Floats:
        worlds = np.full((len(states), belief.WORLD_SIZE), Playing.OWN)
        worlds[:, : belief.STYLE] = states
        for row in np.flatnonzero(read.partners_show(states.T)):
            team_up(worlds[row : row + 1], seats[row])
        actions = self.evaluator.playout_logits(worlds, np.arange(len(worlds))).argmax(axis=1)
        actions[is_teams_turn(worlds)] = rules.NO_ACTION
        return self.play_out(worlds, actions, until_tricks, seats)

    def solved(self, view: Ints) -> dict[int, float] | None:
        if not endgame.is_endgame(view):
            return None
        known = view.tolist()
        leads = {card: endgame.card_value(known, card) for card in members(rules.legal_actions(known))}
        return {
            card: (1 + float(np.sign(leads[card]))) / 2 for card in sorted(leads, key=lambda c: -leads[c])
        }

    def is_decided(self, view: Ints) -> bool:
        return rules.hand_decided(view)

    def is_searched_alone(self, view: Ints) -> bool:
        """Partners who see each other's cards plan over all the worlds that look alike to them."""
        return bool(rules.partners_cards(view, read.turn(view)))
