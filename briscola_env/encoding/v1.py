"""The observation: what a seat knows, as a vector of zeros and ones.

It is built as words of 40 bits, one for each plane of cards and four that hold smaller fields, and
is unpacked to floats last. Like the rules, these functions run both interpreted and compiled.
"""

from briscola_env.encoding.suits import REAL_SUITS, SuitOrder, relabel
from briscola_env.game import rules
from briscola_env.game.bits import count
from briscola_env.game.cards import ONE_SUIT
from briscola_env.game.options import Options
from briscola_env.game.rules import (
    BEST_CARD,
    BEST_SEAT,
    EXCHANGE,
    FACE_UP,
    FACE_UP_HOLDER,
    HANDS,
    LAST_LEADER,
    NOBODY,
    PLAYED,
    PLAYERS,
    POINTS,
    RECENT,
    SHOWN,
    STAKE,
    TRICK_SIZE,
    TRICKS,
    TRUMP,
    TURN,
    WINS,
    WINS_NEEDED,
    State,
)

ENCODING_VERSION = 1
WORD_BITS = 40

# The fields of the first four words, and their widths. docs/observation.md says what each means.
SUMMARY_FIELDS = (
    *(("tricks", 20), ("trick_size", 4), ("last_leader", 4)),
    *(("face_up_holder", 4), ("swapped_holders", 4), ("trump", 4)),
    *(("our_points", 31), ("our_points_odd", 1), ("stake", 8)),
    *(("their_points", 31), ("their_points_odd", 1), ("our_wins", 3), ("their_wins", 3), ("wins_needed", 2)),
    *(("unseen_trumps", 9), ("held_trumps", 3), ("held_plain_ranks", 10), ("best_rank", 10)),
    *(("best_is_trump", 1), ("best_is_ours", 1), ("stake_wins", 1), ("stake_loses", 1)),
    *(("last_draw", 1), ("stock_empty", 1), ("trump_exchange", 1), ("on_turn", 1)),
)
OWN_PLANES = ("hand", "takers", "unseen", "face_up", "swapped", "own_last_card")
OTHER_SEAT_PLANES = ("table", "last_trick", "earlier_tricks")
FIRST_PLANE = 4
FIRST_OTHER_PLANE = FIRST_PLANE + len(OWN_PLANES)
STAKE_STEPS = (2, 3, 4, 6, 10, 11, 14, 20)
_STAKE_BITS = tuple((1 << sum(stake >= step for step in STAKE_STEPS)) - 1 for stake in range(45))
# A bit for every two points up to 61, and one for an odd total.
_SCORE_BITS = tuple((1 << min(31, (points + 1) // 2)) - 1 | (points & 1) << 31 for points in range(121))


def observation_layout(num_players: int = 2) -> dict[str, slice]:
    """Where each named field lies in the observation vector."""
    others = range(1, Options(num_players).num_players)
    planes = [*OWN_PLANES, *(f"{plane}_{offset}" for offset in others for plane in OTHER_SEAT_PLANES)]
    layout, start = {}, 0
    for name, width in (*SUMMARY_FIELDS, *((plane, WORD_BITS) for plane in planes)):
        layout[name] = slice(start, start + width)
        start += width
    return layout


def observation_words(players: int) -> int:
    return FIRST_OTHER_PLANE + 3 * (players - 1)


def hidden_words(players: int) -> int:
    return 2 * players - 1


def encode(state: State, seat: int, order: SuitOrder, words: State) -> None:
    """Fill the first `observation_words` of `words`. This reads nothing that a view lacks."""
    players, trump, hand, side = state[PLAYERS], state[TRUMP], state[HANDS + seat], seat % 2
    ours, theirs, stake = state[POINTS + side], state[POINTS + 1 - side], state[STAKE]
    stock, unseen = rules.stock_size(state), rules.unseen_cards(state, seat)
    face_up = 1 << state[FACE_UP] & ~state[PLAYED]

    progress = (1 << state[TRICKS]) - 1 | 1 << 20 + state[TRICK_SIZE]
    if state[LAST_LEADER] != NOBODY:
        progress |= 1 << 24 + (state[LAST_LEADER] - seat) % players
    if face_up and state[FACE_UP_HOLDER] != NOBODY:
        progress |= 1 << 28 + (state[FACE_UP_HOLDER] - seat) % players
    swapped = (state[SHOWN] | state[SHOWN + 1] | state[SHOWN + 2] | state[SHOWN + 3]) & ~face_up
    if swapped:
        for offset in range(players):
            if state[SHOWN + (seat + offset) % players] & swapped:
                progress |= 1 << 32 + offset
    words[0] = progress | 1 << 36 + (0 if order[0] == trump else trump)
    words[1] = _SCORE_BITS[ours] | _STAKE_BITS[stake] << 32
    words[2] = _SCORE_BITS[theirs]

    trumps = ONE_SUIT << 10 * trump
    held_trumps = hand & trumps
    plain = hand ^ held_trumps
    facts = (1 << count(unseen & trumps)) - 1 | (1 << count(held_trumps)) - 1 << 9
    facts |= ((plain | plain >> 10 | plain >> 20 | plain >> 30) & ONE_SUIT) << 12
    takers = 0
    if state[TRICK_SIZE]:
        best = state[BEST_CARD]
        takers = hand & rules.cards_beating(best, trump)
        facts |= 1 << 22 + best % 10 | (best // 10 == trump) << 32 | (state[BEST_SEAT] % 2 == side) << 33
    facts |= (ours + stake > 60) << 34 | (theirs + stake > 60) << 35
    facts |= (stock == players) << 36 | (stock == 0) << 37
    words[3] = facts | state[EXCHANGE] << 38 | (state[TURN] == seat and hand != 0) << 39

    words[4] = hand
    words[5] = takers
    words[6] = unseen
    words[7] = face_up
    words[8] = swapped
    words[9] = state[RECENT + seat] or state[RECENT + 4 + seat]
    word = FIRST_OTHER_PLANE
    for offset in range(1, players):
        slot = RECENT + (seat + offset) % players
        words[word] = state[slot]
        words[word + 1] = state[slot + 4]
        words[word + 2] = state[slot + 8] | state[slot + 12]
        word += 3
    if order != REAL_SUITS:
        for plane in range(FIRST_PLANE, word):
            words[plane] = relabel(words[plane], order)


def add_match_score(state: State, seat: int, words: State) -> None:
    """Add the hands won to an observation. A view has no match, so only the environments call this."""
    if state[WINS_NEEDED]:
        ours, theirs = state[WINS + seat % 2], state[WINS + 1 - seat % 2]
        words[2] |= (1 << ours) - 1 << 32 | (1 << theirs) - 1 << 35 | (1 << state[WINS_NEEDED] - 1) - 1 << 38


def encode_hidden(state: State, seat: int, order: SuitOrder, words: State) -> None:
    """Fill the `hidden_words` after the observation, for a critic: the other hands, then the next draws."""
    players = state[PLAYERS]
    first = observation_words(players)
    for offset in range(1, players):
        words[first + offset - 1] = relabel(state[HANDS + (seat + offset) % players], order)
    for position in range(players):
        drawn = 1 << rules.next_draw(state, position) if rules.stock_size(state) else 0
        words[first + players - 1 + position] = relabel(drawn, order)
