"""How often the coach has a reason for a mistake of Easy's, and what its reviews find and cost.

python benchmarks/coach.py [HANDS] [REVIEWS]
"""

import random
import sys
import time
from collections import Counter

import numpy as np
from threadpoolctl import threadpool_limits

from briscola_env.agents import load
from briscola_env.app.advice import load_coach
from briscola_env.app.coach.coach import Coach
from briscola_env.app.coach.review import review_hand
from briscola_env.game import read, rules
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.replay import replay_deal

HANDS = 100  # at each table size
REVIEWS = 15  # of those hands


def played_hand(players: int, number: int) -> Match:
    """Easy, on seat 0's side, against Standard. Every third hand has the exchange."""
    deck = random.Random(f"coach {players} {number}").sample(range(40), 40)
    match = Match(Options(players, trump_exchange=number % 3 == 0), deck, number % players)
    sides = load("easy"), load("standard")
    while not match.hand_over:
        seat = read.turn(match.state)
        match.play(sides[rules.side(seat)].act(match.view(seat)))
    return match


def kinds_of_reason(coach: Coach, matches: list[Match]) -> Counter[str]:
    kinds: Counter[str] = Counter()
    for match in matches:
        for view, action in replay_deal(match.options, match.deals[0]):
            if view.seat == 0 and coach.cost(view, action):
                reason = coach.reason(view, [action], coach.expert.act(view))
                kinds[reason.kind if reason else "none"] += 1
    return kinds


def share_with_reason(kinds: Counter[str]) -> str:
    share = 1 - kinds["none"] / kinds.total()
    margin = 1.96 * (share * (1 - share) / kinds.total()) ** 0.5
    return f"{share:.1%} ± {margin:.1%} of {kinds.total()} mistakes have a reason"


def describe_reviews(coach: Coach, matches: list[Match]) -> str:
    began = time.process_time()
    reviews = [review_hand(match.options, match.deals[0], 0, coach) for match in matches]
    seconds = (time.process_time() - began) / len(reviews)
    causes = Counter(str(swing.cause) for review in reviews for swing in review.swings)
    given_away = np.mean([review.given_away for review in reviews])
    return f"a review takes {seconds:.1f} s; {given_away:.0%} given away a hand; swings: {dict(causes)}"


def main() -> None:
    hands = int(sys.argv[1]) if sys.argv[1:] else HANDS
    reviews = int(sys.argv[2]) if sys.argv[2:] else REVIEWS
    coach, all_kinds = Coach(load_coach()), Counter[str]()
    with threadpool_limits(1):
        for players in (2, 4):
            matches = [played_hand(players, number) for number in range(hands)]
            kinds = kinds_of_reason(coach, matches)
            all_kinds += kinds
            print(f"{players} players: {share_with_reason(kinds)}")
            print(f"  {describe_reviews(coach, matches[:reviews])}")
    print(f"in all: {share_with_reason(all_kinds)}")
    for kind, count in all_kinds.most_common():
        print(f"  {kind:20}{count:5}{count / all_kinds.total():8.1%}")


if __name__ == "__main__":
    main()
