"""A sketch as an RGB image, drawn with NumPy alone."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from briscola_env.envs.render.sketch import Contract, Seat, Sketch, Stock
from briscola_env.game.cards import RANKS

Image = NDArray[np.uint8]
Colour = tuple[int, int, int]
Stencil = NDArray[np.bool_]

FELT, PAPER, BACK = (22, 92, 62), (250, 247, 238), (48, 72, 140)
CHALK, GOLD, RED, BLACK = (200, 225, 210), (255, 208, 80), (196, 30, 44), (24, 24, 30)
SUIT_COLOURS = (RED, RED, BLACK, BLACK)

CARD_WIDTH, CARD_HEIGHT, CARD_STEP, ROW_HEIGHT, HEADER_HEIGHT = 52, 72, 58, 80, 32
NAME_X, HAND_X = 12, 124
# From the right edge, since the hands' width depends on the game:
TABLE_X, LAST_TRICK_X, CENTRE_X = -256, -180, -88

# Glyphs of 3 by 5 pixels, an octal digit a row.
_FONT = {
    **{"0": 0o75557, "1": 0o26227, "2": 0o71747, "3": 0o71717, "4": 0o55711, "5": 0o74717, "6": 0o74757},
    **{"7": 0o71122, "8": 0o75757, "9": 0o75717, "A": 0o25755, "B": 0o65656, "C": 0o34443, "D": 0o65556},
    **{"E": 0o74647, "F": 0o74644, "G": 0o34553, "H": 0o55755, "I": 0o72227, "J": 0o11152, "K": 0o55655},
    **{"L": 0o44447, "N": 0o65555, "O": 0o25552, "P": 0o65644, "Q": 0o25563, "R": 0o65655, "S": 0o34216},
    **{"T": 0o72222, "U": 0o55557, "W": 0o55775, "Y": 0o55222, "+": 0o02720, "-": 0o00700, " ": 0},
}


def draw(sketch: Sketch) -> Image:
    # The image's sides are multiples of 16, which video encoders ask for.
    width = 16 * math.ceil((HAND_X + CARD_STEP * sketch.hand_size + 22 - TABLE_X) / 16)
    image = np.full((HEADER_HEIGHT + ROW_HEIGHT * len(sketch.seats), width, 3), FELT, np.uint8)
    for label, x in (("hand", HAND_X), ("table", TABLE_X), ("last", LAST_TRICK_X)):
        _paint(image, _lettering(label), x, 12, CHALK)
    for number, seat in enumerate(sketch.seats):
        _draw_seat(image[HEADER_HEIGHT + ROW_HEIGHT * number :], number, seat)
    if isinstance(sketch.centre, Stock):
        _draw_stock(image, sketch.centre)
    else:
        _draw_contract(image, sketch.centre)
    return image


def _draw_stock(image: Image, stock: Stock) -> None:
    _paint(image, _lettering(f"stock {stock.size}"), CENTRE_X, 12, CHALK)
    if stock.face_up is None:
        _paint(image, _suit(stock.trump), CENTRE_X + 10, HEADER_HEIGHT + 20, CHALK)
    else:
        _draw_card(image, stock.face_up, CENTRE_X, HEADER_HEIGHT)
        _draw_card(image, None, CENTRE_X, HEADER_HEIGHT + CARD_HEIGHT - 6)


def _draw_contract(image: Image, contract: Contract) -> None:
    _paint(image, _lettering(contract.phase), CENTRE_X, 12, CHALK)
    if contract.called is not None:
        _draw_card(image, contract.called, CENTRE_X, HEADER_HEIGHT)
    if contract.target:
        y = HEADER_HEIGHT + ROW_HEIGHT * (contract.called is not None)
        _paint(image, _lettering(f"target {contract.target}"), CENTRE_X, y, CHALK)


def _draw_seat(row: Image, number: int, seat: Seat) -> None:
    _paint(row, _lettering(f"player {number}", 3), NAME_X, 8, GOLD if seat.on_turn else CHALK)
    for line, text in enumerate((f"points {seat.points}", *seat.notes)):
        _paint(row, _lettering(text), NAME_X, 34 + 18 * line, CHALK)
    for place, card in enumerate(seat.hand):
        _draw_card(row, card, HAND_X + place * CARD_STEP, 0)
    for card, x in ((seat.on_table, TABLE_X), (seat.last_trick, LAST_TRICK_X)):
        if card is not None:
            _draw_card(row, card, x, 0)
    finished = row[:CARD_HEIGHT, LAST_TRICK_X : LAST_TRICK_X + CARD_WIDTH]
    finished[:] = (finished + np.array(FELT)) // 2


def _draw_card(image: Image, card: int | None, x: int, y: int) -> None:
    face = image[y : y + CARD_HEIGHT, x : x + CARD_WIDTH]
    face[1:-1] = face[:, 1:-1] = PAPER
    if card is None:
        face[4:-4, 4:-4] = BACK
        return
    suit, rank = divmod(card, 10)
    _paint(face, _lettering(RANKS[rank], 4), 5, 5, SUIT_COLOURS[suit])
    _paint(face, _suit(suit), 12, 30, SUIT_COLOURS[suit])


def _paint(image: Image, stencil: Stencil, x: int, y: int, colour: Colour) -> None:
    image[y : y + stencil.shape[0], x : x + stencil.shape[1]][stencil] = colour


@functools.cache
def _lettering(text: str, scale: int = 2) -> Stencil:
    shifts = np.arange(14, -1, -1).reshape(5, 3)
    glyphs = [np.pad(_FONT[letter] >> shifts & 1, ((0, 0), (0, 1))) for letter in text.upper()]
    return np.hstack(glyphs).astype(bool).repeat(scale, axis=0).repeat(scale, axis=1)


@functools.cache
def _suit(suit: int) -> Stencil:
    x, y = np.meshgrid(np.linspace(-1, 1, 33), np.linspace(-1, 1, 33))
    x = abs(x)  # every suit is symmetric

    def disc(centre_x: float, centre_y: float, radius: float) -> Stencil:
        return np.less(np.hypot(x - centre_x, y - centre_y), radius)

    stem = (y > 0) & (x < 0.08 + 0.3 * y**3)
    diamond = x / 0.8 + abs(y) <= 1
    heart = disc(0.45, -0.42, 0.5) | (y > -0.15) & (x < 0.76 * (1 - y))
    club = disc(0, -0.55, 0.42) | disc(0.5, 0.15, 0.42) | disc(0, 0, 0.25) | stem
    spade = disc(0.44, 0.22, 0.44) | (y < 0) & (x < 0.82 * (1 + y)) | stem
    return np.asarray((diamond, heart, club, spade)[suit])
