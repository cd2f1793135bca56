"""The rules of one table in plain English, for a reader who has never seen the game."""

from collections.abc import Iterator

from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.options import CHIAMATA, CLASSIC, Options

_CARDS = (
    "The deck has 40 cards. Each is written as two characters, its rank and then its suit. The suits are D "
    "(diamonds), H (hearts), C (clubs) and S (spades). The ranks, from the strongest to the weakest, are A "
    "(ace), 3, K (king), Q (queen), J (jack), 7, 6, 5, 4 and 2. An ace is worth 11 points, a 3 is worth 10, "
    "a king 4, a queen 3, a jack 2, and the others nothing. That makes 120 points in all."
)
_TRICK = (
    "The seat after the dealer leads the first trick, by playing a card face up, and each other seat in turn "
    "plays one. Any card that you hold may be played: you need not follow suit or play a trump. The "
    "strongest trump takes the trick. If it has no trump, the strongest card of the suit that was led takes "
    "it. Whoever takes a trick gains the points of its cards, and leads the next. The move that plays a card "
    "is written as its two characters."
)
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
_CHIAMATA = (
    "Briscola Chiamata is a card game for five players, in seats 0 to 4. Turns go up the seats, and from the "
    "last back to seat 0. Your aim is to score game points. An auction decides the sides, and one partner is "
    "a secret.",
    _CARDS,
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
    f"Eight tricks follow. {_TRICK}",
    "The caller's side wins if the points that it took reach the target, and otherwise loses. If it wins, "
    "the caller scores +2 game points, the partner +1, and each of the others -1; a caller who is alone "
    "scores +4. If it loses, the signs are reversed. A target of 71 to 80 multiplies the game points by 2, "
    "81 to 90 by 3, 91 to 100 by 4, 101 to 110 by 5, and 111 to 120 by 6. If either side takes all 120 "
    "points, the game points are also doubled.",
)


def rules_text(
    num_players: int | None = None,
    trump_exchange: bool = False,
    best_of: int | None = None,
    *,
    variant: str = CLASSIC,
    partners_show: bool = False,
) -> str:
    """The rules of a table with these options, which are `Game`'s, and how its moves are written."""
    options = Options(num_players, trump_exchange, best_of, variant, partners_show)
    return "\n\n".join(_CHIAMATA if options.variant == CHIAMATA else _classic(options))


def _classic(options: Options) -> Iterator[str]:
    if options.num_players == 2:
        side = "player"
        yield "Briscola is a card game for two players, in seats 0 and 1. Each tries to take the most points."
    else:
        side = "team"
        yield (
            "Briscola is a card game for four players in two teams: seats 0 and 2 against seats 1 and 3. "
            "Turns go up the seats, and from the last back to seat 0. Each team tries to take the most "
            "points. Partners add their points together, and may not talk or signal."
        )
    yield _CARDS
    yield (
        "Each player is dealt three cards, which nobody else sees. The next card is turned face up, and its "
        "suit is trumps for the whole hand. The rest lie face down on top of it, as the stock."
    )
    yield f"A hand has {NUM_CARDS // options.num_players} tricks. {_TRICK}"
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
