"""Chiamata in words."""

from collections.abc import Iterable, Iterator

from briscola_env.game import chiamata, read, rules
from briscola_env.game.cards import ACTION_TEXTS, BID_TWO, FIRST_CALL, PASS, texts
from briscola_env.game.english.telling import A_TRICK, RANK_NAMES, THE_CARDS, Telling, joined, suit_text
from briscola_env.game.options import Options

_RULEBOOK = (
    "Briscola Chiamata is a card game for five players, in seats 0 to 4. Turns go up the seats, and from the "
    "last back to seat 0. Your aim is to score game points. An auction decides the sides, and one partner is "
    "a secret.",
    THE_CARDS,
    "Each player is dealt eight cards, which the others do not see. No cards are left to draw.",
    "The auction starts with the seat after the dealer. In turn, each seat passes, and is then out of the "
    "auction, or bids. A bid names the rank of a card that the bidder wants as a partner's, and must go "
    "beyond the last bid in this order: bid A, bid 3, bid K, bid Q, bid J, bid 7, bid 6, bid 5, bid 4, bid "
    "2. All of these have a target of 61 points. Beyond them come bids of the 2 with a higher target: bid 2 "
    "at 62, bid 2 at 63, and so on up to bid 2 at 120. Any bid may open the auction, and bids may be "
    "skipped. The move that passes is written: pass. If all five pass, the hand is thrown in and nobody "
    "scores.",
    "Once a bid stands and the other four have passed, its bidder is the caller, and names a suit with the "
    "move call D, call H, call C or call S. That suit is trumps, and its card of the rank bid is the called "
    "card. Whoever holds the called card is the caller's partner, and the other three play against those "
    "two. A caller who holds it plays alone against four. Nobody may talk or signal, so the others learn who "
    "holds it only when it is played.",
    f"Eight tricks follow. {A_TRICK}",
    "The caller's side wins if the points that it took reach the target, and otherwise loses. If it wins, "
    "the caller scores +2 game points, the partner +1, and each of the others -1; a caller who is alone "
    "scores +4. If it loses, the signs are reversed. A target of 71 to 80 multiplies the game points by 2, "
    "81 to 90 by 3, 91 to 100 by 4, 101 to 110 by 5, and 111 to 120 by 6. If either side takes all 120 "
    "points, the game points are also doubled.",
)


class ChiamataTelling(Telling):
    @staticmethod
    def rulebook(options: Options) -> Iterable[str]:
        return _RULEBOOK

    def table(self) -> Iterator[str]:
        yield f"You are seat {self.seat} in a hand of Briscola Chiamata for 5 players."
        yield f"{self.who(read.dealer(self.row))} dealt."

    def standing(self) -> Iterator[str]:
        row, bid = self.row, chiamata.bid(self.row)
        if chiamata.bidding(row):
            left = (self.who(seat) for seat in range(self.players) if not row[chiamata.PASSED] >> seat & 1)
            yield f"The auction is on, and there are no trumps yet. Still in it: {joined(left)}."
        if bid == PASS:
            yield "Nobody has bid."
            return
        caller, rank = self.who(chiamata.caller(row)), RANK_NAMES[chiamata.rank_of(bid)]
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
            yield f"{suit_text(read.trump(row))} are trumps, and the called card is {called}."
            yield self._sides()
            points = (f"{chiamata.points_for(row, seat)} by {self.who(seat)}" for seat in range(self.players))
            yield f"Points taken: {', '.join(points)}."

    def other_move(self, before: list[int], action: int) -> str:
        if action >= FIRST_CALL:
            return f"called {suit_text(action - FIRST_CALL)}"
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
        callers = joined(map(self.who, dict.fromkeys((caller, partner)))) + " alone" * (caller == partner)
        others = joined(self.who(seat) for seat in range(self.players) if seat not in (caller, partner))
        return f"{self.who(partner)} played it, so the caller's side is {callers}, against {others}."
