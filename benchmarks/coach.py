"""How often the coach has a reason for the costliest move of a lost hand, and what a review costs.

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
from briscola_env.app.coach.reasons import find_reason
from briscola_env.app.coach.review import review_hand
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.replay import replay_deal

HANDS = 40  # lost with a mistake, by each player at each table size
REVIEWS = 3  # of those hands
PLAYERS = {"careless": ("heuristic", 0.2), "easy": ("easy", 0.0)}  # an agent, and its share of random moves


def lost_hands(player: str, seats: int) -> Iterator[Match]:
    """Those of seat 0, with Standard in the other seats. Every third hand has the exchange."""
    name, slips = PLAYERS[player]
    agents = [load(name, 0), *[load("standard", 0)] * (seats - 1)]
    for number in itertools.count():
        chance = random.Random(f"coach {player} {seats} {number}")
        options = Options(seats, trump_exchange=number % 3 == 0)
        match = Match(options, chance.sample(range(40), 40), number % seats)
        while (seat := match.turn) is not None:
            view, is_slip = match.view(seat), seat == 0 and chance.random() < slips
            match.play(chance.choice(view.legal_actions) if is_slip else agents[seat].act(view))
        if match.points[0] < match.points[1]:
            yield match


def kinds_of_reason(coach: Coach, match: Match) -> list[str]:
    """For each of seat 0's mistakes, the costliest first."""
    mistakes = []
    for view, action in replay_deal(match.options, match.deals[0]):
        if view.seat == 0 and (cost := coach.cost(view, action)):
            reason = find_reason(view, action, coach.expert.act(view))
            mistakes.append((cost, reason.kind if reason else "none"))
    return [kind for _, kind in sorted(mistakes, key=lambda mistake: -mistake[0])]


def share_with_reason(kinds: list[str]) -> str:
    """With Wilson's 95% interval."""
    count, with_reason, z = len(kinds), len(kinds) - kinds.count("none"), 1.96
    middle = (with_reason + z**2 / 2) / (count + z**2)
    margin = z * (with_reason * (count - with_reason) / count + z**2 / 4) ** 0.5 / (count + z**2)
    interval = f"{middle - margin:.0%} to {middle + margin:.0%}"
    return f"{with_reason} of {count}, {with_reason / count:.0%} ({interval})"


def seconds_to_review(coach: Coach, match: Match) -> float:
    began = time.process_time()
    review_hand(match.options, match.deals[0], 0, coach)
    return time.process_time() - began


def main() -> None:
    hands = int(sys.argv[1]) if sys.argv[1:] else HANDS
    coach, all_kinds = Coach(load_coach()), Counter[str]()
    print(f"Judged by {coach.expert.pinned}")
    for seats, player in itertools.product((2, 4), PLAYERS):
        judged = (kinds_of_reason(coach, match) for match in lost_hands(player, seats))
        by_hand = list(itertools.islice(filter(None, judged), hands))
        every = [kind for kinds in by_hand for kind in kinds]
        all_kinds.update(every)
        timed = itertools.islice(lost_hands(player, seats), REVIEWS)
        seconds = sum(seconds_to_review(coach, match) for match in timed) / REVIEWS
        print(f"{seats} players, {player}: a review takes {seconds:.1f} s of processor time")
        print(f"  costliest moves with a reason: {share_with_reason([kinds[0] for kinds in by_hand])}")
        print(f"  all mistakes with a reason: {share_with_reason(every)}", flush=True)
    for kind, count in all_kinds.most_common():
        print(f"{kind:22}{count:5}{count / all_kinds.total():8.1%}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
