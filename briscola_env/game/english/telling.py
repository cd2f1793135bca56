"""What both games tell alike. The past comes first, so that a hand's texts share their beginnings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from briscola_env.game import actions, read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, SUITS
from briscola_env.game.options import Options
from briscola_env.game.variants import game_of

THE_CARDS = (
    "The deck has 40 cards. Each is written as two characters, its rank and then its suit. The suits are D "
    "(diamonds), H (hearts), C (clubs) and S (spades). The ranks, from the strongest to the weakest, are A "
    "(ace), 3, K (king), Q (queen), J (jack), 7, 6, 5, 4 and 2. An ace is worth 11 points, a 3 is worth 10, "
    "a king 4, a queen 3, a jack 2, and the others nothing. That makes 120 points in all."
)
A_TRICK = (
    "The seat after the dealer leads the first trick, by playing a card face up, and each other seat in turn "
    "plays one. Any card that you hold may be played: you need not follow suit or play a trump. The "
    "strongest trump takes the trick. If it has no trump, the strongest card of the suit that was led takes "
    "it. Whoever takes a trick gains the points of its cards, and leads the next. The move that plays a card "
    "is written as its two characters."
)
RANK_NAMES = ("2", "4", "5", "6", "7", "jack", "queen", "king", "3", "ace")
_SUIT_NAMES = ("diamonds", "hearts", "clubs", "spades")


def joined(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def suit_text(suit: int) -> str:
    return f"{_SUIT_NAMES[suit]} ({SUITS[suit]})"


class Telling(ABC):
    """A view's row in words. Each paragraph is a method that yields its lines."""

    def __init__(self, row: list[int], seat: int) -> None:
        self.row, self.seat, self.game, self.players = row, seat, game_of(row), read.players(row)

    @staticmethod
    @abstractmethod
    def rulebook(options: Options) -> Iterable[str]:
        """Its paragraphs, for a reader who has never seen the game."""

    @abstractmethod
    def table(self) -> Iterator[str]: ...

    @abstractmethod
    def standing(self) -> Iterator[str]: ...

    @abstractmethod
    def other_move(self, before: list[int], action: int) -> str:
        """What a seat did, if it was not to play a card."""

    @abstractmethod
    def choices(self, legal: tuple[int, ...]) -> list[str]: ...

    @abstractmethod
    def result(self) -> str: ...

    def trump(self) -> int | None:
        return read.trump(self.row)

    def who(self, seat: int) -> str:
        return "you" if seat == self.seat else f"seat {seat}"

    def in_full(self, cards: Iterable[int]) -> str:
        names = [
            f"{ACTION_TEXTS[card]} ({RANK_NAMES[card % 10]} of {_SUIT_NAMES[card // 10]}, "
            f"{'trump, ' if card // 10 == self.trump() else ''}{rules.points(card)} points)"
            for card in cards
        ]
        return ", ".join(names) or "none"

    def past(self) -> Iterator[str]:
        state, trick = [0] * self.game.STATE_SIZE, []
        self.game.rewind(self.row, state)
        for action in self._moves():
            who = self.who(read.turn(state))
            if action < NUM_CARDS:
                trick.append(f"{who} played {ACTION_TEXTS[action]}")
            else:
                yield f"{who} {self.other_move(state, action)}."
            stake = read.stake(state)
            self.game.play(state, action)
            if len(trick) == self.players:
                taken = f"{self.who(read.last_taker(state)).capitalize()} took it"
                points = stake + rules.points(action)
                yield f"Trick {read.tricks(state)}: {', '.join(trick)}. {taken}, for {points} points."
                trick = []

    def turn(self) -> Iterator[str]:
        row, mover = self.row, read.turn(self.row)
        if self.game.hand_over(row):
            yield f"The hand is over. {self.result()}"
        elif self.trump() is not None:
            yield from self._trick()
        if hand := read.hand(row, self.seat):
            yield f"Your cards: {self.in_full(members(hand))}."
        if self.game.hand_over(row):
            return
        if mover == self.seat:
            legal = actions.listed(self.game.legal_actions(row))
            yield f"It is your turn. Your legal moves: {', '.join(self.choices(legal))}."
        else:
            yield f"It is seat {mover}'s turn, so you have no move now."

    def _moves(self) -> list[int]:
        return [self.game.move(self.row, number) for number in range(read.num_moves(self.row))]

    def _trick(self) -> Iterator[str]:
        row, size = self.row, read.trick_size(self.row)
        seats = [self.who((read.turn(row) - size + place) % self.players) for place in range(self.players)]
        number = f"{read.tricks(row) + 1} of {NUM_CARDS // self.players}"
        yield f"This is trick {number}, played in this order: {', '.join(seats)}."
        if size == 0:
            yield "No card has been played to it yet."
            return
        for who, card in zip(seats, self._moves()[-size:], strict=False):
            best = ", the best card so far" if card == read.best_card(row) else ""
            yield f"{who} played {self.in_full([card])}{best}."
