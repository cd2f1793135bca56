"""Chiamata's Expert: a network, and a search that tries its actions in the worlds that it believes in."""

from dataclasses import dataclass, replace

import numpy as np

from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.networks import chiamata_critic
from briscola_env.agents.networks.checkpoint import Checkpoint, Layer, wrong_table
from briscola_env.agents.networks.network import Network
from briscola_env.agents.networks.tempered import HasLogits
from briscola_env.agents.search import chiamata_belief
from briscola_env.encoding import chiamata_open
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine import moves
from briscola_env.engine.asking import as_rows
from briscola_env.engine.compiled import kernel
from briscola_env.engine.shuffle import new_streams
from briscola_env.game import chiamata, read
from briscola_env.game.bits import members
from briscola_env.game.chiamata import HAND_SIZE, SEATS
from briscola_env.game.view import View, as_view, row_of


@dataclass(frozen=True)
class Settings:
    """The search's tuning. A released version's never changes."""

    worlds: int
    """For each unit of effort."""
    plays_out_from: int
    """From so many finished tricks on, worlds are played to the end; before, to the end of the trick."""
    widest_logit_gap: float
    """A card that the network likes still less than its favourite is not considered."""
    logit_worth: float
    """The game points, for a stake of one, that a card must gain for each logit that it trails by."""
    points_weight: float
    """Of 60 card points beside the result, so that it goes on taking points in a hand that is decided."""


SEARCH_V1 = Settings(worlds=1, plays_out_from=5, widest_logit_gap=8, logit_worth=0.005, points_weight=0.05)
ANALYSIS_ONLY = replace(SEARCH_V1, widest_logit_gap=0)
"""The network plays, and the search only values the actions."""


@dataclass(frozen=True)
class ChiamataAnalysis:
    action: int
    """What Expert plays."""
    values: dict[int, float]
    """For every legal action, the game points that this seat can expect after it."""
    margins: dict[int, float]
    """For every legal action, the 95% half-width over the worlds of its difference from `action`."""
    partner_chances: tuple[float, ...] | None
    """By seat, the chance that it was dealt the called card. None until there is one."""
    holders: dict[int, tuple[float, ...]]
    """For each unseen card, the chance that each seat holds it."""


class ChiamataExpert(BuiltInAgent):
    """The network bids and calls. Its answers depend on the view and the seed alone."""

    searches = True
    table_sizes = (SEATS,)
    views_together = 64

    def __init__(
        self,
        name: str,
        policy: HasLogits,
        critic: list[Layer],
        *,
        effort: int,
        seed: int | None,
        settings: Settings = SEARCH_V1,
    ) -> None:
        self.name, self._policy, self._critic, self._settings = name, policy, Network(critic), settings
        self._worlds, self._seed = max(2, effort * settings.worlds), int(new_streams(seed, 1)[0])

    def checkpoint(self, players: int | None = None) -> Checkpoint:
        return self._policy.checkpoint(players)

    def act_rows(self, views: Ints) -> Ints:
        return np.array([*map(self._choose, views, self._policy.logits(views))])

    def analyse(self, view: View) -> ChiamataAnalysis:
        rows, actions = as_rows([view]), np.array(view.legal_actions)
        action = int(self.act_rows(rows)[0])
        results = self._values(rows[0], actions)[..., chiamata_critic.RESULT]
        spread = (results - results[actions == action]).std(axis=1, ddof=1)
        holders = self._holders(row_of(view), view.seat)
        return ChiamataAnalysis(
            action,
            dict(zip(view.legal_actions, results.mean(axis=1).tolist(), strict=True)),
            dict(zip(view.legal_actions, (1.96 * spread / self._worlds**0.5).tolist(), strict=True)),
            self.partner_chances(view),
            {card: tuple(holders[card].tolist()) for card in view.unseen},
        )

    def partner_chances(self, view: View) -> tuple[float, ...] | None:
        """As an analysis has them, for a seat that need not be on turn."""
        if as_view(view, "view").num_players != SEATS:
            raise wrong_table(self.name, SEATS, view.num_players)
        if not chiamata.playing(row := row_of(view)):
            return None
        if (partner := chiamata.partner(row)) >= 0:
            return tuple(float(seat == partner) for seat in range(SEATS))
        return tuple(self._holders(row, view.seat)[chiamata.called_card(row)].tolist())

    def _choose(self, view: Ints, logits: Floats) -> int:
        settings, gaps = self._settings, logits.max() - logits
        actions = np.flatnonzero(gaps <= settings.widest_logit_gap)
        if len(actions) == 1 or not chiamata.playing(view):
            return int(logits.argmax())
        mover = read.turn(view)
        stake = chiamata.multiplier_of(chiamata.bid(view)) * (2 if mover == chiamata.caller(view) else 1)
        worths = self._values(view, actions).mean(axis=1) @ (1, settings.points_weight) / stake
        return int(actions[(worths - settings.logit_worth * gaps[actions]).argmax()])

    def _holders(self, view: list[int], seat: int) -> Floats:
        return chiamata_belief.holders(chiamata_belief.shipped(), view, seat)

    def _values(self, view: Ints, actions: Ints) -> Floats:
        """For the mover, by action, world and the critic's part. All actions meet the same worlds."""
        known, mover = view.tolist(), read.turn(view)
        told = [chiamata.move(known, number) for number in range(read.num_moves(known))]
        streams = new_streams([self._seed, mover, *members(read.hand(known, mover)), *told], 1)
        worlds = chiamata_belief.draw_worlds(view, self._holders(known, mover), self._worlds, streams)
        states = np.tile(worlds, (len(actions), 1))
        moves.play(states, np.arange(len(states)), np.repeat(actions, len(worlds)))
        if chiamata.playing(known):
            tricks = read.tricks(known)
            until = HAND_SIZE if tricks >= self._settings.plays_out_from else tricks + 1
            while read.tricks(states[0]) < until:  # all worlds keep in step
                moves.play(states, np.arange(len(states)), self._policy.logits(states).argmax(axis=1))
        words, bearings, so_far, is_open = _judged(states, mover)
        if is_open.any():
            outputs = self._critic(words[is_open])
            so_far[is_open] += chiamata_critic.values_by_seat(outputs, bearings[is_open], SEATS)[:, mover]
        return so_far.reshape(len(actions), len(worlds), -1)


@kernel
def _judged(states: Ints, seat: int) -> tuple[Ints, Ints, Floats, np.ndarray]:
    """What the critic needs for each state, what the seat has gained in it, and whether it goes on."""
    words, bearings = np.empty((len(states), chiamata_open.WORDS), np.int64), np.empty(len(states), np.int64)
    so_far, is_open = np.zeros((len(states), 2), np.float32), np.empty(len(states), np.bool_)
    for row, state in enumerate(states):
        bearings[row], is_open[row] = chiamata_critic.bearing_of(state), not chiamata.hand_over(state)
        if chiamata.playing(state):
            stake = chiamata_critic.stake_of(bearings[row], seat)
            so_far[row, chiamata_critic.POINTS] = stake * chiamata_critic.callers_lead(state)
        if is_open[row]:
            chiamata_open.encode(state, words[row])
        else:
            so_far[row, chiamata_critic.RESULT] = chiamata.return_for(state, seat)
    return words, bearings, so_far, is_open
