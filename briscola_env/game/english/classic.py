"""Classic Briscola in words."""

from collections.abc import Iterator

from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, texts
from briscola_env.game.english.telling import A_TRICK, THE_CARDS, Telling, joined, suit_text
from briscola_env.game.options import Options
from briscola_env.game.variants import has_partners

_EXCHANGE = (
    "While there are cards to draw, the seat about to lead may first exchange the face-up card. The move x2 "
    "gives the 2 of trumps for it. The move x7 gives the 7 of trumps for it, and is allowed only if the "
    "face-up card is worth points. Everyone sees the exchange, and the card given becomes the face-up card. "
    "The same seat then moves again: it leads, or makes the other exchange."
)
_PARTNERS_SHOW = (
    "Once the stock is gone, after trick 7, partners see each other's cards for the rest of the hand. Each "
    "still plays their own, and the opponents do not see them."
)


def _rulebook(options: Options) -> Iterator[str]:
    if not has_partners(options.num_players):
        side = "player"
        yield "Briscola is a card game for two players, in seats 0 and 1. Each tries to take the most points."
    else:
        side = "team"
        yield (
            "Briscola is a card game for four players in two teams: seats 0 and 2 against seats 1 and 3. "
            "Turns go up the seats, and from the last back to seat 0. Each team tries to take the most "
            "points. Partners add their points together, and may not talk or signal."
        )
    yield THE_CARDS
    yield (
        "Each player is dealt three cards, which nobody else sees. The next card is turned face up, and its "
        "suit is trumps for the whole hand. The rest lie face down on top of it, as the stock."
    )
    yield f"A hand has {NUM_CARDS // options.num_players} tricks. {A_TRICK}"
    yield (
        "After each trick everyone draws a card from the stock in turn, starting with the seat that took the "
        "trick. The face-up card is drawn last. The last three tricks are played with nothing left to draw."
    )
    if options.trump_exchange:
        yield _EXCHANGE
    if options.partners_show:
        yield _PARTNERS_SHOW
    yield f"After the last trick, the {side} with 61 points or more wins the hand. With 60 each it is a draw."
    if options.best_of:
        hands = ("a hand", "two hands", "three hands")[options.best_of // 2]
        yield (
            f"The first {side} to win {hands} wins the match. A drawn hand counts for nobody. For each new "
            "hand the cards are shuffled, and the next seat deals."
        )


class ClassicTelling(Telling):
    @staticmethod
    def rulebook(options: Options) -> Iterator[str]:
        return _rulebook(options)

    def table(self) -> Iterator[str]:
        row = self.row
        yield f"You are seat {self.seat} in a hand of Briscola for {self.players} players."
        partner = f"Seat {rules.partner(self.seat)} is your partner. " if has_partners(self.players) else ""
        yield f"{partner}You play against {joined(self._side(self.seat + 1))}."
        yield (
            f"{self.who(read.dealer(row))} dealt and turned up {ACTION_TEXTS[row[rules.TURNED_UP]]}, "
            f"so {suit_text(read.trump(row))} are trumps."
        )
        yield f"The face-up card may {'' if row[rules.EXCHANGE] else 'not '}be exchanged at this table."

    def standing(self) -> Iterator[str]:
        row, face_up = self.row, ACTION_TEXTS[read.face_up(self.row)]
        sides = (self.seat, self.seat + 1)
        points = (f"{read.points_for(row, seat)} by {joined(self._side(seat))}" for seat in sides)
        yield f"Points taken: {'; '.join(points)}. It takes 61 to win."
        if stock := rules.stock_size(row):
            yield f"{stock} cards are left to draw, and the last of them is the face-up {face_up}."
        else:
            yield f"The stock is gone: {self.who(read.face_up_holder(row))} drew the face-up {face_up}."
        for seat in range(self.players):
            if shown := texts(members(read.shown(row, seat))):
                holds = "you hold" if seat == self.seat else f"seat {seat} holds"
                yield f"Everyone knows that {holds} {joined(shown)}, taken face up."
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
