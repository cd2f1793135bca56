"""How often the coach has words for the mistakes and swings of a lost hand, and what a review costs.

python benchmarks/coach.py [HANDS]
"""

import itertools
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator

from threadpoolctl import threadpool_limits

from briscola_env.agents import load
from briscola_env.app.advice import load_coach
from briscola_env.app.coach.coach import Coach
from briscola_env.app.coach.news import BARE
from briscola_env.app.coach.review import review_hand
from briscola_env.game.match import Match
from briscola_env.game.options import Options

HANDS = 40  # lost by each player at each table size
PLAYERS = {"novice": "greedy", "easy": "easy"}  # a novice takes every trick that can be taken


def lost_hands(player: str, seats: int) -> Iterator[Match]:
    """Those of seat 0, with Standard in the other seats. Every third hand has the exchange."""
    agents = [load(PLAYERS[player], 0), *[load("standard", 0)] * (seats - 1)]
    for number in itertools.count():
        chance = random.Random(f"lost {player} {seats} {number}")
        options = Options(seats, trump_exchange=number % 3 == 0)
        match = Match(options, chance.sample(range(40), 40), number % seats)
        while (seat := match.turn) is not None:
            match.play(agents[seat].act(match.view(seat)))
        if match.points[0] < match.points[1]:
            yield match


def share(hits: list[bool]) -> str:
    """With Wilson's 95% interval."""
    count, found, z = len(hits), sum(hits), 1.96
    middle = (found + z**2 / 2) / (count + z**2)
    margin = z * (found * (count - found) / count + z**2 / 4) ** 0.5 / (count + z**2)
    return f"{found} of {count}, {found / count:.0%} ({middle - margin:.0%} to {middle + margin:.0%})"


def main() -> None:
    hands = int(sys.argv[1]) if sys.argv[1:] else HANDS
    coach, kinds = Coach(load_coach()), Counter[str]()
    print(f"Judged by {coach.expert.pinned}")
    for seats, player in itertools.product((2, 4), PLAYERS):
        lost, began = list(itertools.islice(lost_hands(player, seats), hands)), time.process_time()
        reviews = [review_hand(match.options, match.deals[0], 0, coach) for match in lost]
        seconds = (time.process_time() - began) / hands
        costliest = [review.mistakes[0] for review in reviews if review.mistakes]
        mistakes = [mistake for review in reviews for mistake in review.mistakes]
        swings = [swing for review in reviews for swing in review.swings]
        print(f"{seats} players, {player}: a review takes {seconds:.1f} s of processor time")
        print(f"  costliest moves with a reason: {share([bool(move.reason) for move in costliest])}")
        print(f"  all mistakes with a reason: {share([bool(move.reason) for move in mistakes])}")
        told = [swing.event.kind not in BARE for swing in swings]
        print(f"  swings that say more than a card's name: {share(told)}", flush=True)
        kinds.update(move.reason.kind if move.reason else "no reason" for move in mistakes)
        kinds.update(f"swing: {swing.event.kind}" for swing in swings)
    for kind, count in kinds.most_common():
        print(f"{kind:28}{count:5}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
