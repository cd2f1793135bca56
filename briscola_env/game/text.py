"""A view in plain English. The past comes first, so that a hand's texts share their beginnings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from briscola_env.game import actions, chiamata, read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, BID_TWO, FIRST_CALL, NUM_CARDS, PASS, SUITS, texts
from briscola_env.game.variants import game_of

_RANK_NAMES = ("2", "4", "5", "6", "7", "jack", "queen", "king", "3", "ace")
_SUIT_NAMES = ("diamonds", "hearts", "clubs", "spades")


def describe(row: list[int], seat: int) -> str:
    """Of a view's row, which holds no card that the seat may not see."""
    telling = (_Chiamata if game_of(row) is chiamata else _Classic)(row, seat)
    paragraphs = telling.table(), telling.past(), telling.standing(), telling.turn()
    written = ("\n".join(line[0].upper() + line[1:] for line in lines) for lines in paragraphs)
    return "\n\n".join(filter(None, written))


def _joined(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _suit(suit: int) -> str:
    return f"{_SUIT_NAMES[suit]} ({SUITS[suit]})"


class _Telling(ABC):
    """What both games tell alike. Each paragraph is a method that yields its lines."""

    def __init__(self, row: list[int], seat: int) -> None:
        self.row, self.seat, self.game, self.players = row, seat, game_of(row), read.players(row)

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
            f"{ACTION_TEXTS[card]} ({_RANK_NAMES[card % 10]} of {_SUIT_NAMES[card // 10]}, "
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


class _Classic(_Telling):
    def table(self) -> Iterator[str]:
        row = self.row
        yield f"You are seat {self.seat} in a hand of Briscola for {self.players} players."
        partner = f"Seat {rules.partner(self.seat)} is your partner. " if self.players == 4 else ""
        yield f"{partner}You play against {_joined(self._side(self.seat + 1))}."
        yield (
            f"{self.who(read.dealer(row))} dealt and turned up {ACTION_TEXTS[row[rules.TURNED_UP]]}, "
            f"so {_suit(read.trump(row))} are trumps."
        )
        yield f"The face-up card may {'' if row[rules.EXCHANGE] else 'not '}be exchanged at this table."

    def standing(self) -> Iterator[str]:
        row, face_up = self.row, ACTION_TEXTS[read.face_up(self.row)]
        sides = (self.seat, self.seat + 1)
        points = (f"{read.points_for(row, seat)} by {_joined(self._side(seat))}" for seat in sides)
        yield f"Points taken: {'; '.join(points)}. It takes 61 to win."
        if stock := rules.stock_size(row):
            yield f"{stock} cards are left to draw, and the last of them is the face-up {face_up}."
        else:
            yield f"The stock is gone: {self.who(read.face_up_holder(row))} drew the face-up {face_up}."
        for seat in range(self.players):
            if shown := texts(members(read.shown(row, seat))):
                holds = "you hold" if seat == self.seat else f"seat {seat} holds"
                yield f"Everyone knows that {holds} {_joined(shown)}, taken face up."
        if row[rules.PARTNERS_SHOW]:
            theirs = members(rules.partners_cards(row, self.seat))
            yield f"Partners now see each other's cards. Your partner's: {self.in_full(theirs)}."

    def other_move(self, before: list[int], action: int) -> str:
        return f"exchanged {_exchange(before, action)}"

    def choices(self, legal: tuple[int, ...]) -> list[str]:
        return [
            ACTION_TEXTS[action]
            + (f" (exchange {_exchange(self.row, action)})" if action >= NUM_CARDS else "")
            for action in legal
        ]

    def result(self) -> str:
        lead = read.lead_for(self.row, self.seat)
        return "It is a draw." if lead == 0 else "You won it." if lead > 0 else "You lost it."

    def _side(self, seat: int) -> list[str]:
        seats = ((self.seat + step) % self.players for step in range(self.players))
        return [self.who(other) for other in seats if rules.side(other) == rules.side(seat)]


def _exchange(state: list[int], action: int) -> str:
    given, taken = texts([rules.card_given(state, action), read.face_up(state)])
    return f"{given} for the face-up {taken}"


class _Chiamata(_Telling):
    def table(self) -> Iterator[str]:
        yield f"You are seat {self.seat} in a hand of Briscola Chiamata for 5 players."
        yield f"{self.who(read.dealer(self.row))} dealt."

    def standing(self) -> Iterator[str]:
        row, bid = self.row, chiamata.bid(self.row)
        if chiamata.bidding(row):
            left = (self.who(seat) for seat in range(self.players) if not row[chiamata.PASSED] >> seat & 1)
            yield f"The auction is on, and there are no trumps yet. Still in it: {_joined(left)}."
        if bid == PASS:
            yield "Nobody has bid."
            return
        caller, rank = self.who(chiamata.caller(row)), _RANK_NAMES[chiamata.rank_of(bid)]
        target = f"a target of {chiamata.target_of(bid)} points"
        if chiamata.multiplier_of(bid) > 1:
            target += f", which multiplies the game points by {chiamata.multiplier_of(bid)}"
        if chiamata.bidding(row):
            yield f"{caller} made the last bid: the {rank}, with {target}."
        elif not chiamata.playing(row):
            yield f"{caller} won the auction and must now call a suit, with {target}."
            yield f"That suit will be trumps, and whoever holds its {rank} will be the caller's partner."
        else:
            called = self.in_full([chiamata.called_card(row)])
            yield f"{caller} won the auction and became the caller, with {target}."
            yield f"{_suit(read.trump(row))} are trumps, and the called card is {called}."
            yield self._sides()
            points = (f"{chiamata.points_for(row, seat)} by {self.who(seat)}" for seat in range(self.players))
            yield f"Points taken: {', '.join(points)}."

    def other_move(self, before: list[int], action: int) -> str:
        if action >= FIRST_CALL:
            return f"called {_suit(action - FIRST_CALL)}"
        return "passed" if action == PASS else ACTION_TEXTS[action]

    def trump(self) -> int | None:
        return read.trump(self.row) if chiamata.playing(self.row) else None

    def choices(self, legal: tuple[int, ...]) -> list[str]:
        targets = [action for action in legal if BID_TWO < action < FIRST_CALL]
        if len(targets) <= 3:
            return texts(legal)
        return [*texts(legal[: 2 - len(targets)]), f"and so on up to {ACTION_TEXTS[legal[-1]]}"]

    def result(self) -> str:
        if chiamata.thrown_in(self.row):
            return "All five passed, so it is thrown in and nobody scores."
        taken = chiamata.callers_points(self.row, chiamata.partner(self.row))
        won = "won" if chiamata.outcome(self.row) > 0 else "lost"
        scores = (f"{self.who(seat)} {chiamata.return_for(self.row, seat):+}" for seat in range(self.players))
        return f"The caller's side took {taken} points, and {won}. Game points: {', '.join(scores)}."

    def _sides(self) -> str:
        caller, partner = chiamata.caller(self.row), chiamata.partner(self.row)
        if partner == rules.NOBODY:
            if caller == self.seat:
                return "Another seat holds it and is your partner, but stays secret until it is played."
            return (
                "You do not hold it, so you play against the caller. Its holder stays secret until it is "
                "played, and may be the caller."
            )
        if self.row[chiamata.UNMASKED] == rules.NOBODY:
            role = "play alone against the other four" if caller == self.seat else "are the caller's partner"
            return f"You hold it, so you {role}. This is your secret until you play it."
        callers = _joined(map(self.who, dict.fromkeys((caller, partner)))) + " alone" * (caller == partner)
        others = _joined(self.who(seat) for seat in range(self.players) if seat not in (caller, partner))
        return f"{self.who(partner)} played it, so the caller's side is {callers}, against {others}."
