"""The kernels that turn states and views into what a network reads, and its actions into real cards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding import suits
from briscola_env.encoding.arrays import Floats, Ints, Masks
from briscola_env.encoding.history import HISTORY_COLUMNS, PADDING, encode_history
from briscola_env.encoding.suits import SuitOrder
from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.encoding.variants import Encoding
from briscola_env.engine.by_game import game_kernel
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.moves import fetch_ahead
from briscola_env.engine.natives import end_streaming, spread_actions, spread_word, stream_word
from briscola_env.game import rules
from briscola_env.game.actions import SET_BITS, has, run_of
from briscola_env.game.cards import NUM_ACTIONS, PASS
from briscola_env.game.rules import NO_ACTION, State
from briscola_env.game.variants import Rules

ILLEGAL = -2
_CACHE_BYTES = 6 << 20
_ALL_ACTIONS = (1 << SET_BITS) - 1

# A seat's `choices` are one integer: the set of its legal actions as it names them, and above that
# its suit order, two bits a suit. They are all that is needed to check an action and make it real.


@jitable
def choices_of(game: Rules, state: State, order: SuitOrder) -> int:
    return suits.relabel(game.legal_actions(state), order) | suits.packed(order) << SET_BITS


@jitable
def _order_of(choices: int) -> SuitOrder:
    packed = choices >> SET_BITS
    return packed & 3, packed >> 2 & 3, packed >> 4 & 3, packed >> 6 & 3


@jitable
def _write_mask(choices: int, masks: Masks, row: int) -> None:
    # A finished game's are all set, since an empty mask gives a softmax NaNs.
    legal, width = choices & _ALL_ACTIONS, masks.shape[1]
    spread_actions(legal or _ALL_ACTIONS, masks, row * width)
    if width > NUM_ACTIONS:
        start, stop = run_of(legal) if legal else (PASS, width)
        last = width - NUM_ACTIONS  # two more spreads, which overlap, reach the end
        spread_actions(
            _bits_between(start - PASS, stop - PASS) | legal >> PASS & 1, masks, row * width + PASS
        )
        spread_actions(_bits_between(start - last, stop - last), masks, row * width + last)


@jitable
def _bits_between(start: int, stop: int) -> int:
    return (1 << min(max(stop, 0), NUM_ACTIONS)) - (1 << min(max(start, 0), NUM_ACTIONS))


@game_kernel
def movers_choices(game: Rules, encoding: Encoding, states: Ints, naming: int) -> Ints:
    choices = np.empty(len(states), np.int64)
    for row in range(len(states)):
        state = states[row]
        choices[row] = choices_of(game, state, encoding.order_for(state, state[rules.TURN], naming))
    return choices


@kernel
def masks_of(choices: Ints, num_actions: int) -> Masks:
    masks = np.empty((len(choices), num_actions), np.int8)
    for row in range(len(choices)):
        _write_mask(choices[row], masks, row)
    return masks


@kernel
def checked_actions(choices: Ints, actions: Ints) -> Ints:
    """What each action stands for: a real one, ILLEGAL, or NO_ACTION where the game is over."""
    real = np.empty(len(choices), np.int64)
    for row in range(len(choices)):
        action = actions[row]
        if has(choices[row], action):
            real[row] = suits.real_action(action, _order_of(choices[row]))
        else:
            real[row] = ILLEGAL if choices[row] & _ALL_ACTIONS else NO_ACTION
    return real


@kernel
def real_actions(choices: Ints, actions: Ints) -> Ints:
    """What each action stands for, legal or not."""
    real = np.empty(len(choices), np.int64)
    for row in range(len(choices)):
        real[row] = suits.real_action(actions[row], _order_of(choices[row]))
    return real


@kernel
def named_actions(choices: Ints, real: Ints) -> Ints:
    """The inverse of `real_actions`."""
    actions = np.empty(len(choices), np.int64)
    for row in range(len(choices)):
        actions[row] = suits.named_action(real[row], _order_of(choices[row]))
    return actions


def observe(states: Ints, naming: int, vectors: NDArray[Any], masks: Masks) -> Ints:
    """Fill the movers' observations and masks, and return their choices."""
    words, choices = np.empty(vectors.shape[1] // WORD_BITS, np.int64), np.empty(len(states), np.int64)
    _observe(states, naming, words, vectors, _outgrows_cache(vectors), masks, choices)
    return choices


@game_kernel
def _observe(
    game: Rules,
    encoding: Encoding,
    states: Ints,
    naming: int,
    words: Ints,
    vectors: NDArray[Any],
    streams: bool,
    masks: Masks,
    choices: Ints,
) -> None:
    _observe_rows(game, encoding, states, naming, words, vectors, streams, masks, choices)
    end_streaming()


@jitable  # so that taking a row costs no reference counting
def _observe_rows(
    game: Rules,
    encoding: Encoding,
    states: Ints,
    naming: int,
    words: Ints,
    vectors: NDArray[Any],
    streams: bool,
    masks: Masks,
    choices: Ints,
) -> None:
    for row in range(len(states)):
        fetch_ahead(game, states, row)
        state, vector = states[row], vectors[row]
        seat = state[rules.TURN]
        order = encoding.order_for(state, seat, naming)
        encoding.encode_with_real_planes(state, seat, order, words)
        encoding.add_match_score(state, seat, words)
        if len(words) > encoding.observation_words(state[rules.PLAYERS]):
            words[len(words) - 1] = rules.partners_cards(state, seat)
        for word in range(encoding.FIRST_PLANE):
            _write_word(words[word], vector, word, streams)
        # Relabelling and spreading use different parts of the processor, so in one loop they overlap.
        for word in range(encoding.FIRST_PLANE, len(words)):
            _write_word(suits.relabel(words[word], order), vector, word, streams)
        choices[row] = choices_of(game, state, order)
        _write_mask(choices[row], masks, row)


def _outgrows_cache(vectors: NDArray[Any]) -> bool:
    """Whether to write these past the cache. That needs every word to begin on a vector's boundary."""
    return vectors.nbytes > _CACHE_BYTES and vectors.itemsize == 4 and vectors.ctypes.data % 32 == 0


@jitable
def _write_word(bits: int, vector: NDArray[Any], word: int, streams: bool) -> None:
    if streams:
        stream_word(bits, vector, word * WORD_BITS)
    else:
        spread_word(bits, vector, word * WORD_BITS)


@game_kernel
def histories(game: Rules, encoding: Encoding, states: Ints, naming: int) -> NDArray[np.int8]:
    """For the seat on turn in each state or view."""
    moves = np.full((len(states), game.LONGEST_HAND, HISTORY_COLUMNS), PADDING, np.int8)
    scratch = np.zeros(game.STATE_SIZE, np.int64)
    for row in range(len(states)):
        state = states[row]
        encode_history(game, state, encoding.order_for(state, state[rules.TURN], naming), scratch, moves[row])
    return moves


@game_kernel
def whole_states(game: Rules, encoding: Encoding, states: Ints, naming: int) -> Floats:
    players = states[0, rules.PLAYERS]
    vectors = np.zeros((len(states), encoding.state_size(players)), np.float32)
    words = np.empty(encoding.observation_words(players) + encoding.hidden_words(players), np.int64)
    for row in range(len(states)):
        encoding.encode_state(states[row], naming, words, vectors[row])
        for word in range(len(words)):
            spread_word(words[word], vectors[row], word * WORD_BITS)
    return vectors


def encode_movers(
    states: Ints, rows: Ints, hidden: bool, naming: int = suits.SORTED
) -> tuple[Ints, Ints, Ints]:
    """For the seat on turn in each state or view: the observation's words, the set of legal actions,
    and the suit order. `hidden` adds a critic's words, and needs states."""
    return _encode_movers(states, rows, hidden, naming)


@game_kernel
def _encode_movers(
    game: Rules, encoding: Encoding, states: Ints, rows: Ints, hidden: bool, naming: int
) -> tuple[Ints, Ints, Ints]:
    players = states[0, rules.PLAYERS]
    width = encoding.observation_words(players) + (encoding.hidden_words(players) if hidden else 0)
    words = np.empty((len(rows), width), np.int64)
    legal = np.empty(len(rows), np.int64)
    orders = np.empty((len(rows), 4), np.int64)
    for index, row in enumerate(rows):
        state = states[row]
        seat = state[rules.TURN]
        order = encoding.order_for(state, seat, naming)
        encoding.encode(state, seat, order, words[index])
        if hidden:
            encoding.encode_hidden(state, seat, order, words[index])
        legal[index] = suits.relabel(game.legal_actions(state), order)
        for suit in range(4):
            orders[index, suit] = order[suit]
    return words, legal, orders


@kernel
def spread(words: Ints, out: NDArray[Any]) -> None:
    """Write a zero or a one for each bit into a contiguous `out`, for as many words as its rows hold."""
    for row in range(len(words)):
        for word in range(out.shape[1] // WORD_BITS):
            spread_word(words[row, word], out, row * out.shape[1] + word * WORD_BITS)


def as_floats(words: Ints) -> Floats:
    observations = np.empty((len(words), words.shape[1] * WORD_BITS), np.float32)
    spread(words, observations)
    return observations
