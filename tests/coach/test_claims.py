"""All that the coach can say of some thousands of positions is read back, and held against the rules."""

import itertools
import random
import re
from collections import Counter

import pytest
from coach_claims import BLAME, OF_MOVES, OF_REPORTS, PRAISE, Move, Report, shown_to, stepped
from coach_reading import LANGUAGES, WORDINGS, read
from naive_rules import NaiveHand

from briscola_env import View, action_text
from briscola_env.agents import load
from briscola_env.app.coach import english, sentences
from briscola_env.app.coach.reasons import find_reason
from briscola_env.app.coach.swings import events_of

PLAYERS = "random", "greedy", "heuristic", "easy"
HANDS = 12  # of each player, at each table size
NOT_AT_THIS_TABLE = {
    2: r"opponents|partner|side|avversari\b|compagno|coppia|rivales|compañero|pareja",
    4: r"the opponent\b|l’avversario|[ae]l rival\b",
}


def view_of(hand, seat):
    table = hand.num_players, hand.trump_exchange, hand.dealer
    return View(*table, seat, hand.turned_up, hand.hands[seat], hand.moves, shown_to(hand, seat))


@pytest.fixture(scope="module")
def hands():
    """Each as its positions, from the deal to the end."""
    chance, played = random.Random(0), []
    for name, players in itertools.product(PLAYERS, (2, 4)):
        agent = load(name, 0)
        for number in range(HANDS):
            positions = [NaiveHand(chance.sample(range(40), 40), number % players, players, number % 2 == 0)]
            positions[0].partners_show = players == 4 and number % 3 > 0
            while not (hand := positions[-1]).over:
                positions.append(stepped(hand, agent.act(view_of(hand, hand.turn))))
            played.append(positions)
    return played


def clauses_of(sentence, players):
    """They must be the same in every language."""
    assert set(sentence.text) == set(LANGUAGES) == set(sentences.LANGUAGES)
    assert not re.search(NOT_AT_THIS_TABLE[players], " ".join(sentence.text.values())), sentence
    first, *others = (read(text, language) for language, text in sentence.text.items())
    assert all(other == first for other in others), sentence
    return first


def choices(positions):
    """Every two legal moves, each way round, that get a reason."""
    public = set()
    for hand in positions[:-1]:
        public.add(hand.face_up)
        view, moves = (
            view_of(hand, hand.turn),
            [Move(hand, action, set(public)) for action in hand.legal_actions()],
        )
        for worse, better in itertools.permutations(moves, 2):
            if reason := find_reason(view, worse.card, better.card):
                yield view, worse, better, reason


def test_every_claim_of_every_reason_is_true(hands):
    kinds, heard = Counter(), Counter()
    for view, worse, better, reason in itertools.chain.from_iterable(map(choices, hands)):
        said = []
        for clause in clauses_of(reason, view.num_players):
            assert clause.card in (worse.card, better.card, None), (view, reason)
            move, other = (worse, better) if clause.card == worse.card else (better, worse)
            said += [(name, move, other, values) for name, *values in clause.claims]
        assert {move for _, move, _, _ in said} == {worse, better}, reason
        for name, move, other, values in said:
            assert OF_MOVES[name](move, other, *values), (name, view, reason)
            assert name not in (BLAME if move is better else PRAISE), (name, view, reason)
        if max(worse.card, better.card) < 40:
            is_true_reversed = all(OF_MOVES[name](other, move, *values) for name, move, other, values in said)
            assert not is_true_reversed, (view, reason)
            if (worse.takes and better.yields) or (worse.yields and better.takes):
                told = {"takes", "takes_points", "wins_hand", "loses_hand", "ensures", "wins_cases"}
                assert told & {name for name, *_ in said}, ("it hides who takes the trick", view, reason)
        named = set(re.findall(r"\b[24567JQK3A][DHCS]\b", repr(reason)))
        assert named.isdisjoint(map(action_text, view.unseen)), (view, reason)
        kinds[reason.kind] += 1
        heard.update(name for name, *_ in said)
    assert kinds.total() > 10_000
    assert (set(kinds), set(heard)) == (set(english.REASONS), set(OF_MOVES))


def reports(positions, you):
    """The news of all that happens from each of a seat's moves to its next."""
    turns = [move for move, hand in enumerate(positions) if hand.over or hand.turn == you]
    views = [view_of(hand, you) for hand in positions]
    for start, end in itertools.pairwise(turns):
        for event, news in ((one, news) for one in events_of(views[start : end + 1]) for news in one.news):
            assert start <= news.move < end
            (clause,) = clauses_of(news.sentence, views[0].num_players)
            assert clause.seat == (None if event.cause == "draw" else positions[event.move].turn), news
            assert event.news[-1].is_good is None
            before, after = positions[news.move : news.move + 2]
            yield news, clause.claims, Report(you, clause.seat, clause.card, before, after, positions[end])


def test_all_news_is_true_and_is_good_or_bad_as_it_says(hands):
    kinds, heard = Counter(), set()
    for number, positions in enumerate(hands):
        for news, claims, report in reports(positions, number // 3 % positions[0].num_players):
            truths, tidings = zip(
                *(OF_REPORTS[name](report, *values) for name, *values in claims), strict=True
            )
            assert all(truths), (vars(report.before), news)
            is_either = news.is_good is None and news.sentence.kind == "swaps"
            assert is_either or set(tidings) - {None} == {news.is_good} - {None}, (vars(report.before), news)
            kinds[news.sentence.kind] += 1
            heard |= {name for name, *_ in claims}
    assert kinds.total() > 1500
    of_own_moves = {"you_miss", "you_miss_swap", "you_swap_in_vain"}
    assert (set(kinds), heard) == (set(english.NEWS) - of_own_moves, set(OF_REPORTS))


def test_every_wording_has_a_meaning():
    assert set(WORDINGS) == set(OF_MOVES) | set(OF_REPORTS)


@pytest.mark.parametrize("text", ["{KD} never takes the trick.", "{KD} takes the trick {2S}.", "{KD}."])
def test_a_word_that_is_not_understood_is_not_passed_over(text):
    with pytest.raises(AssertionError):
        read(text, "en")
