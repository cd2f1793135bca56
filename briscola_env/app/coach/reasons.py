"""Why one move is better than another.

Expert's search says which move is better. Each rule here looks for one difference between the two
that speaks for the better one. It states only what follows from the rules and the mover's view.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from briscola_env.agents.bots import endgame
from briscola_env.app.coach.last_draw import sure_points
from briscola_env.app.coach.sentences import Sentence, say
from briscola_env.app.coach.trick import (
    CARICO,
    HALF,
    KING,
    Prospect,
    best_card,
    followers,
    is_last_draw,
    partner_is_winning,
    prospect_of,
    stake,
    still_out,
)
from briscola_env.game import rules
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS
from briscola_env.game.view import View, row_of

FEWEST_POINTS = 2  # between two cards. What is said of an ace fits the three too

Facts = dict[str, object]
Finding = tuple[str, Facts] | None


class Choice(NamedTuple):
    view: View
    worse: Prospect
    better: Prospect

    @property
    def stake(self) -> int:
        return stake(self.view.trick)

    @property
    def top(self) -> str:
        return ACTION_TEXTS[best_card(self.view.trick, self.view.trump)]

    @property
    def is_last(self) -> bool:
        return not followers(self.view)


def find_reason(view: View, worse: int, better: int) -> Sentence | None:
    """The first of `_RULES` that tells two legal actions apart."""
    if worse >= NUM_CARDS:
        return None
    if better >= NUM_CARDS:
        finding = _exchange(view, better)
    else:
        choice = Choice(view, prospect_of(view, worse), prospect_of(view, better))
        finding = next(filter(None, (rule(choice) for rule in _RULES)), None)
    if finding is None:
        return None
    kind, facts = finding
    return say(kind, view.num_players, worse=ACTION_TEXTS[worse], better=ACTION_TEXTS[better], **facts)


def _exchange(view: View, action: int) -> Finding:
    assert view.face_up is not None
    gives = rules.card_given(row_of(view), action)
    return "exchange", {"gives": ACTION_TEXTS[gives], "face_up": ACTION_TEXTS[view.face_up]}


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
        return "wins_hand", {"more": ours_if_better, "less": ours_if_worse}
    if theirs_if_worse > HALF >= theirs_if_better:
        return "loses_hand", {"total": theirs_if_worse}
    return None


def _counted_ending(choice: Choice) -> Finding:
    row = row_of(choice.view)
    if not endgame.is_endgame(row):
        return None
    less, more = (HALF + endgame.card_value(row, move.card) // 2 for move in (choice.worse, choice.better))
    return ("counted_ending", {"more": more, "less": less}) if more > less else None


def _last_draw(choice: Choice, worth: int) -> Finding:
    """The better card does more to lose the trick, and so to draw a face-up card of at least that worth."""
    view, worse, better = choice
    if view.face_up is None or not is_last_draw(view) or rules.points(view.face_up) < worth:
        return None
    if better.is_won or worse.is_lost:
        return None
    facts: Facts = {"face_up": ACTION_TEXTS[view.face_up]}
    if choice.is_last:
        return "last_draw", facts
    if worse.beats_table and not better.beats_table:
        return "last_draw_under", {**facts, "top": choice.top}
    if worse.beats_table and _is_far_safer(worse, better):
        return "last_draw_weak", {**facts, "more": better.takers, "less": worse.takers}
    is_bait = better.points >= CARICO > worse.points and not better.is_trump and better.is_ours
    if is_bait and rules.points(view.face_up) >= CARICO and not (view.trick and better.beats_table):
        return "last_draw_bait", {**facts, "more": better.points, "less": worse.points}
    return None


def _counted_draw(choice: Choice) -> Finding:
    view, worse, better = choice
    if view.face_up is None or view.stock_size != 2 or len(view.unseen) < 2:
        return None
    endings = sure_points(view, worse.card), sure_points(view, better.card)
    for needed in (HALF + 1, HALF):
        less, more = (sum(points >= needed for points in cases) for cases in endings)
        if more != less:
            facts: Facts = {"needed": needed, "more": more, "less": less, "cases": len(view.unseen)}
            return ("counted_draw", {**facts, "face_up": ACTION_TEXTS[view.face_up]}) if more > less else None
    return None


def _is_far_safer(one: Prospect, other: Prospect) -> bool:
    """Between two cards of plain suits, a taker or two more says little."""
    return one.takers < other.takers and (one.is_trump or 3 * one.takers <= 2 * other.takers)


def _spends_trump(choice: Choice) -> Finding:
    view, worse, better = choice
    if not worse.is_trump or (better.is_trump and better.card > worse.card):
        return None
    facts: Facts = {"spent": "stronger_trump" if better.is_trump else _scarcity(view, worse.card)}
    if not view.trick:
        return "leads_trump", facts
    with_top = {**facts, "top": choice.top}
    if partner_is_winning(view):
        return "trumps_partner", with_top
    if not worse.beats_table:
        return "trumps_too_low", with_top
    if better.beats_table:
        return "needless_trump", with_top
    return "trumps_for_little" if choice.is_last else "wastes_trump", {**facts, "stake": choice.stake}


def _scarcity(view: View, trump: int) -> str:
    others = [card for card in view.hand if rules.suit_of(card) == view.trump and card != trump]
    if not others:
        return "only_trump"
    is_last_high = rules.points(trump) >= KING > max(map(rules.points, others))
    return "last_high_trump" if is_last_high else "a_trump"


def _takes_trick(choice: Choice) -> Finding:
    _, worse, better = choice
    if worse.is_ours or not better.is_ours:
        return None
    if choice.is_last:
        won, lost = choice.stake + better.points, choice.stake + worse.points
        return ("takes_points", {"won": won, "lost": lost}) if won or lost else ("takes_for_lead", {})
    if choice.stake + worse.points == 0:
        return "beats_top", {"top": choice.top}
    return "fights_for_points", {"top": choice.top, "lost": choice.stake + worse.points}


def _gives_points(choice: Choice) -> Finding:
    _, worse, better = choice
    facts: Facts = {"more": worse.points, "less": better.points}
    if worse.is_lost and better.is_lost and worse.points > better.points:
        return "gives_points", facts
    if worse.is_sure or worse.points - better.points < FEWEST_POINTS:
        return None
    return ("risks_points", facts) if worse.is_ours else ("feeds_points", {**facts, "top": choice.top})


def _adds_points(choice: Choice) -> Finding:
    view, worse, better = choice
    if better.points <= worse.points or better.is_trump or better.is_lost:
        return None
    facts: Facts = {"more": better.points, "less": worse.points}
    if better.is_won:
        return "cashes_points", facts
    if better.points - worse.points < FEWEST_POINTS or not view.trick:
        return None
    if better.beats_table:
        return "plays_for_points", {**facts, "takers": better.takers}
    if better.is_ours:
        return "loads_partner", {**facts, "top": choice.top}
    return "counts_on_partner", facts


def _takes_lead(choice: Choice) -> Finding:
    _, worse, better = choice
    if not (choice.is_last and worse.beats_table and not better.beats_table):
        return None
    leader = "to_partner" if better.is_ours else "to_them"
    return "takes_lead", {"won": choice.stake + worse.points, "leader": leader}


def _invites_carico(choice: Choice) -> Finding:
    view, worse, better = choice
    if view.trick or worse.is_trump:
        return None
    over_worse, over_better = _carichi_over(view, worse.card), _carichi_over(view, better.card)
    if not over_worse:
        return None
    facts: Facts = {"carichi": _ranks(over_worse)}
    if better.is_trump:
        return "closes_suit" if better.takers else "leads_top_trump", facts
    if not over_better:
        return "invites_carico", facts
    if len(over_better) < len(over_worse):
        return "invites_both_carichi", {**facts, "fewer": f"only_{_ranks(over_better)}"}
    return None


def _carichi_over(view: View, lead: int) -> list[int]:
    higher = (card for card in still_out(view) if rules.suit_of(card) == rules.suit_of(lead) and card > lead)
    return sorted((card for card in higher if rules.points(card) >= CARICO), reverse=True)


def _ranks(carichi: list[int]) -> str:
    """Named by rank, so that a hint's answer never holds a card that its seat has not seen."""
    return "_and_".join("ace" if rules.points(card) > CARICO else "three" for card in carichi)


def _guards_trick(choice: Choice) -> Finding:
    _, worse, better = choice
    if worse.is_ours and not worse.is_sure and better.is_ours and _is_far_safer(better, worse):
        return "guards_trick", {"less": better.takers, "more": worse.takers}
    return None


def _keeps_liscio(choice: Choice) -> Finding:
    view, worse, _ = choice
    if view.stock_size <= view.num_players:  # from the last draw on, the count decides
        return None
    lisci = [card for card in view.hand if rules.suit_of(card) != view.trump and not rules.points(card)]
    return ("keeps_liscio", {}) if lisci == [worse.card] else None


# The more decisive a difference, the earlier it stands.
_RULES: tuple[Callable[[Choice], Finding], ...] = (
    _decides_hand,
    _counted_ending,
    partial(_last_draw, worth=FEWEST_POINTS),
    _counted_draw,
    _spends_trump,
    _takes_trick,
    _gives_points,
    _adds_points,
    partial(_last_draw, worth=0),
    _takes_lead,
    _invites_carico,
    _guards_trick,
    _keeps_liscio,
)
