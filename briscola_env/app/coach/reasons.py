"""Why one move is better than another.

Expert's search says which move is better. Each rule here looks for one difference between the two
that speaks for the better one, from the mover's view and the search's worlds alone.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from briscola_env.agents.bots import endgame
from briscola_env.app.coach.sentences import Sentence, say
from briscola_env.app.coach.trick import (
    Prospect,
    World,
    best_card,
    followers,
    is_opponent,
    partner_is_winning,
    prospect_of,
    stake,
)
from briscola_env.game import rules
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS
from briscola_env.game.view import View, row_of

HALF = 60  # of the deck's points
CARICO = 10  # the points of a three; an ace has more
KING = 4  # its points. The king, the three and the ace are the high trumps
FEWEST_POINTS = 2  # between two cards. What is said of an ace fits the three too
# These are shares of the worlds.
REAL_RISK = 0.15
SMALL_RISK = 0.4
CLEAR_GAP = 0.15

Facts = dict[str, object]
Finding = tuple[str, Facts] | None


class Choice(NamedTuple):
    view: View
    worlds: Sequence[World]
    worse: Prospect
    better: Prospect

    @property
    def stake(self) -> int:
        return stake(self.view.trick)

    @property
    def is_last(self) -> bool:
        return not followers(self.view)


def find_reason(view: View, worse: int, better: int, worlds: Sequence[World]) -> Sentence | None:
    """The first of `_RULES` that tells two legal actions apart."""
    if worse >= NUM_CARDS:
        return None
    if better >= NUM_CARDS:
        finding = _exchange(view, better)
    else:
        choice = Choice(view, worlds, prospect_of(view, worse, worlds), prospect_of(view, better, worlds))
        finding = next(filter(None, (rule(choice) for rule in _RULES)), None)
    if finding is None:
        return None
    kind, facts = finding
    return say(kind, view.num_players, worse=ACTION_TEXTS[worse], better=ACTION_TEXTS[better], **facts)


def _exchange(view: View, action: int) -> Finding:
    assert view.face_up is not None
    gives = rules.card_given(row_of(view), action)
    return "exchange", {"gives": ACTION_TEXTS[gives], "face_up": ACTION_TEXTS[view.face_up]}


def _counted_ending(choice: Choice) -> Finding:
    row = row_of(choice.view)
    if not endgame.is_endgame(row):
        return None
    less, more = (HALF + endgame.card_value(row, move.card) // 2 for move in (choice.worse, choice.better))
    return ("counted_ending", {"more": more, "less": less}) if more > less else None


def _decides_hand(choice: Choice) -> Finding:
    if not choice.is_last:
        return None

    def totals(move: Prospect) -> tuple[int, int]:
        ours, theirs = choice.view.points
        won = choice.stake + move.points
        return (ours + won, theirs) if move.is_ours else (ours, theirs + won)

    ours_if_worse, theirs_if_worse = totals(choice.worse)
    ours_if_better, theirs_if_better = totals(choice.better)
    if ours_if_better > HALF >= ours_if_worse:
        return "wins_hand", {"total": ours_if_better}
    if theirs_if_worse > HALF >= theirs_if_better:
        return "loses_hand", {"total": theirs_if_worse}
    return None


def _last_draw(choice: Choice) -> Finding:
    view = choice.view
    if view.face_up is None or view.stock_size > view.num_players or not rules.points(view.face_up):
        return None
    if choice.is_last and choice.worse.is_ours and not choice.better.is_ours:
        return "last_draw", {"face_up": ACTION_TEXTS[view.face_up]}
    return None


def _spends_trump(choice: Choice) -> Finding:
    view, _, worse, better = choice
    if not worse.is_trump or better.is_trump:
        return None
    facts: Facts = {"spent": _scarcity(view, worse.card)}
    if not view.trick:
        return "leads_trump", facts
    with_top = {**facts, "top": ACTION_TEXTS[best_card(view.trick, view.trump)]}
    if partner_is_winning(view):
        return "trumps_partner", with_top
    if not worse.beats_table:
        return "trumps_too_low", with_top
    if better.beats_table:
        return "needless_trump", with_top
    return ("wastes_trump", {**facts, "stake": choice.stake}) if choice.stake < CARICO else None


def _scarcity(view: View, trump: int) -> str:
    others = [card for card in view.hand if rules.suit_of(card) == view.trump and card != trump]
    if rules.points(trump) >= KING and all(rules.points(card) < KING for card in others):
        return "last_high_trump"
    return "a_trump" if others else "only_trump"


def _spends_higher_trump(choice: Choice) -> Finding:
    _, _, worse, better = choice
    if not (worse.is_trump and better.is_trump and worse.card > better.card):
        return None
    if choice.is_last and better.is_ours:
        return "lower_trump_takes", {}
    return ("higher_trump", {"stake": choice.stake}) if choice.stake < CARICO else None


def _leaves_points(choice: Choice) -> Finding:
    _, _, worse, better = choice
    won = choice.stake + better.points
    if choice.is_last and better.is_ours and not worse.is_ours and won > worse.points:
        return "leaves_points", {"won": won}
    return None


def _gives_points(choice: Choice) -> Finding:
    view, _, worse, better = choice
    if worse.points - better.points < FEWEST_POINTS:
        return None
    facts: Facts = {"more": worse.points, "less": better.points}
    partner_follows = len(followers(view)) >= 2
    if not worse.is_ours and not partner_follows:
        return "gives_points", facts
    if worse.risk >= REAL_RISK and worse.risk * worse.points > better.risk * better.points:
        return "risks_points", {**facts, "risk": worse.risk}
    return None


def _cashes_points(choice: Choice) -> Finding:
    _, _, worse, better = choice
    if better.points - worse.points < FEWEST_POINTS or better.is_trump or better.risk > SMALL_RISK:
        return None
    facts: Facts = {"more": better.points, "less": worse.points}
    if choice.is_last:
        return "cashes_points", facts
    return "loads_trick", {**facts, "safety": 1 - better.risk}


def _takes_lead(choice: Choice) -> Finding:
    _, _, worse, better = choice
    won = choice.stake + worse.points
    if choice.is_last and worse.beats_table and not better.is_ours and won <= KING:
        return "takes_lead", {"won": won}
    return None


def _guards_trick(choice: Choice) -> Finding:
    _, _, worse, better = choice
    if not choice.is_last and choice.view.trick and worse.risk - better.risk >= CLEAR_GAP:
        return "guards_trick", {"risk": worse.risk, "smaller_risk": better.risk}
    return None


def _invites_carico(choice: Choice) -> Finding:
    view, worlds, worse, better = choice
    if view.trick or worse.is_trump:
        return None

    def carichi_over(lead: int) -> list[int]:
        higher = (
            card
            for card in reversed(view.unseen)
            if rules.suit_of(card) == rules.suit_of(lead) and card > lead
        )
        return [card for card in higher if rules.points(card) >= CARICO]

    def share_held(cards: list[int]) -> float:
        opponents = [seat for seat in followers(view) if is_opponent(view, seat)]
        holds = (any(card in hands[seat] for seat in opponents for card in cards) for hands in worlds)
        return sum(holds) / len(worlds)

    over_worse, over_better = carichi_over(worse.card), carichi_over(better.card)
    if better.is_trump:
        return ("closes_suit", {"carichi": _ranks(over_worse)}) if over_worse else None
    if over_worse and not over_better:
        return "invites_carico", {"carichi": _ranks(over_worse)}
    risk, smaller_risk = share_held(over_worse), share_held(over_better)
    if risk - smaller_risk >= CLEAR_GAP:
        return "likely_carico", {"risk": risk, "smaller_risk": smaller_risk}
    return None


def _ranks(carichi: list[int]) -> str:
    """Named by rank, so that a hint's answer never holds a card that its seat has not seen."""
    return "_and_".join("ace" if rules.points(card) > CARICO else "three" for card in carichi)


def _keeps_liscio(choice: Choice) -> Finding:
    view, _, worse, better = choice
    if view.stock_size <= view.num_players or better.points >= CARICO:
        return None
    lisci = [card for card in view.hand if rules.suit_of(card) != view.trump and not rules.points(card)]
    return ("keeps_liscio", {}) if lisci == [worse.card] else None


# The more decisive a difference, the earlier it stands.
_RULES: tuple[Callable[[Choice], Finding], ...] = (
    _counted_ending,
    _decides_hand,
    _last_draw,
    _spends_trump,
    _spends_higher_trump,
    _leaves_points,
    _gives_points,
    _cashes_points,
    _takes_lead,
    _guards_trick,
    _invites_carico,
    _keeps_liscio,
)
