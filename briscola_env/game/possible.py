"""Why a move or a view is impossible, in words."""

from collections.abc import Callable, Sequence

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import shown
from briscola_env.game import actions, chiamata, rules
from briscola_env.game.bits import count, members
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, texts
from briscola_env.game.options import Options, blank_state
from briscola_env.game.variants import VARIANTS, game_of, variant_for


def why_illegal(state: list[int], action: int) -> str:
    """The message for an action that the seat on turn cannot take."""
    game = game_of(state)
    if game.hand_over(state):
        return f"action {shown(action)} cannot be played: the hand is over"
    name = f"{action} ({ACTION_TEXTS[action]})" if 0 <= action < len(ACTION_TEXTS) else shown(action)
    return refusal(state, name, action, game.legal_actions(state), ACTION_TEXTS.__getitem__)


def refusal(state: list[int], name: str, action: int, legal: int, text_of: Callable[[int], str]) -> str:
    """It lists the legal actions by number and text, and gives the rule that the action breaks."""
    choices = [f"{number} ({text_of(number)})" for number in actions.listed(legal)]
    if len(choices) > chiamata.HAND_SIZE:
        choices = [choices[0], f"or {choices[1]} to {choices[-1]}"]
    fault = _out_of_place(state, action) if 0 <= action < len(ACTION_TEXTS) else None
    return f"action {name} is illegal for seat {state[rules.TURN]}, which may play {', '.join(choices)}" + (
        f": {fault}" if fault else ""
    )


def _out_of_place(state: list[int], action: int) -> str | None:
    return VARIANTS[variant_for(state[rules.PLAYERS])].out_of_place(state, action)


def classic_state(
    options: Options, turned_up: int, dealer: int, moves: Sequence[int], hands: dict[int, tuple[int, ...]]
) -> list[int]:
    """All that is public after these moves, and these seats' hands. It raises if no deal could give it."""
    state = blank_state(options)
    rules.deal_unseen(state, turned_up, dealer)
    _replay(state, moves, _classic_move_fault)
    for seat, hand in hands.items():
        _give(state, seat, hand, rules.hand_size(state, seat), _classic_holding_fault)
        for card in members(state[rules.SHOWN + seat]):
            if card not in hand:
                raise BriscolaError(f"the hand lacks {ACTION_TEXTS[card]}, which seat {seat} took face up")
    return state


def chiamata_state(dealer: int, moves: Sequence[int], seat: int, hand: tuple[int, ...]) -> list[int]:
    state = [0] * chiamata.STATE_SIZE
    state[rules.DEALER] = dealer
    chiamata.rewind(state, state)
    _replay(state, moves, lambda state, action: _holding_fault(state, state[rules.TURN], action))
    _give(state, seat, hand, chiamata.hand_size(state, seat), _holding_fault)
    return state


def _replay(state: list[int], moves: Sequence[int], fault_of: Callable[[list[int], int], str | None]) -> None:
    game = game_of(state)
    for number, action in enumerate(moves, 1):
        over = "the hand was over" if game.hand_over(state) else None
        if fault := over or _out_of_place(state, action) or fault_of(state, action):
            raise BriscolaError(f"move {number} ({ACTION_TEXTS[action]}) is impossible: {fault}")
        game.play(state, action)


def _give(
    state: list[int],
    seat: int,
    hand: tuple[int, ...],
    size: int,
    fault_of: Callable[[list[int], int, int], str | None],
) -> None:
    if len(hand) != size:
        raise BriscolaError(f"after these moves seat {seat} holds {size} cards, but hand has {len(hand)}")
    for card in hand:
        if fault := fault_of(state, seat, card):
            raise BriscolaError(f"the hand is impossible: {fault}")
    state[rules.HANDS + seat] = sum(1 << card for card in hand)


def _holding_fault(state: list[int], seat: int, card: int) -> str | None:
    """Why `seat` cannot be holding `card`, if there is a reason."""
    return f"{ACTION_TEXTS[card]} has been played" if state[rules.PLAYED] >> card & 1 else None


def _classic_holding_fault(state: list[int], seat: int, card: int) -> str | None:
    if card == state[rules.FACE_UP] and rules.stock_size(state):
        return f"{ACTION_TEXTS[card]} lies face up under the stock"
    for other in range(state[rules.PLAYERS]):
        if other != seat and state[rules.SHOWN + other] >> card & 1:
            return f"seat {other} took {ACTION_TEXTS[card]} face up"
        if other != seat and state[rules.HANDS + other] >> card & 1:
            return f"seat {other} holds {ACTION_TEXTS[card]}"
    return _holding_fault(state, seat, card)


def _classic_move_fault(state: list[int], action: int) -> str | None:
    seat, card = state[rules.TURN], rules.card_given(state, action)
    if action >= NUM_CARDS and not rules.legal_actions_with(state, 1 << card) >> action & 1:
        return "the rules allow no such exchange there" if state[rules.EXCHANGE] else "the exchange is off"
    known = state[rules.SHOWN + seat]
    if known and not known >> card & 1 and count(known) == rules.hand_size(state, seat):
        return f"seat {seat} held only {' '.join(texts(members(known)))}"
    return _classic_holding_fault(state, seat, card)
