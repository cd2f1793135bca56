"""The coach in English. `sentences.py` reads the gaps; a card or a seat is named by whoever shows it."""

_WORDS = {
    "points": "{} points",
    "no_points": "no points",
    "they_2": "the opponent",
    "they_4": "the opponents",
    "they_can_2": "the opponent can",
    "they_can_4": "the opponents can",
    "to_them_2": "to the opponent",
    "to_them_4": "to the opponents",
    "to_us_2": "to you",
    "to_us_4": "to your side",
    "play_for_2": "you played better",
    "play_for_4": "your side played better",
    "play_against_2": "the opponent played better",
    "play_against_4": "the opponents played better",
    "play_even": "the play was about even",
    "cards_for": "the cards went your way",
    "cards_against": "the cards went against you",
    "cards_even": "the cards were about even",
    "ace": "the ace",
    "three": "the three",
    "ace_and_three": "the ace and the three",
    "a_trump": "a briscola",
    "only_trump": "your only briscola",
    "last_high_trump": "your last high briscola",
}

REASONS = {
    "exchange": "The swap turns {gives:card} into {face_up:card}, and you still lead; "
    "playing {worse:card} now leaves that briscola under the stock.",
    "counted_ending": "With no stock left the ending can be counted: "
    "{better:card} makes sure of {more} points, {worse:card} of only {less}.",
    "wins_hand": "{better:card} takes you to {total} points, which wins the hand; {worse:card} does not.",
    "loses_hand": "{worse:card} lets {they} reach {total} points and win the hand; "
    "{better:card} keeps you in it.",
    "last_draw": "The last card drawn, {face_up:card}, goes to whoever loses this trick: "
    "with {better:card} {to_us}, with {worse:card} {to_them}.",
    "leads_trump": "Leading {worse:card} spends {spent:phrase} with nothing on the table to win; "
    "{better:card} saves it for a richer trick.",
    "trumps_partner": "{worse:card} spends {spent:phrase} on a trick that your partner is winning "
    "with {top:card}; {better:card} saves it.",
    "trumps_too_low": "{worse:card} throws {spent:phrase} away, as it cannot beat {top:card}; "
    "{better:card} saves it.",
    "needless_trump": "{better:card} beats {top:card} in its own suit, "
    "so there is no need to spend {worse:card}, {spent:phrase}.",
    "wastes_trump": "{worse:card} spends {spent:phrase} with {stake:points} on the table; "
    "{better:card} saves it for a richer trick.",
    "lower_trump_takes": "{better:card} is enough for this trick, "
    "and keeps {worse:card}, the stronger briscola, in your hand.",
    "higher_trump": "{worse:card} spends the stronger briscola with {stake:points} on the table; "
    "{better:card} saves it for a richer trick.",
    "leaves_points": "{better:card} takes the trick, with {won:points}; {worse:card} leaves it {to_them}.",
    "gives_points": "{worse:card} adds {more:points} to a trick that is going {to_them}; "
    "{better:card} gives away {less:points}.",
    "risks_points": "{worse:card} puts {more:points} on a trick that {they_can} still take "
    "(a risk of {risk:percent}); {better:card} risks {less:points}.",
    "cashes_points": "This trick is there to be cashed: "
    "{better:card} banks {more:points}, while {worse:card} adds {less:points}.",
    "loads_trick": "{better:card} puts {more:points} on a trick that your side can hold "
    "(a chance of {safety:percent}); {worse:card} adds {less:points}.",
    "takes_lead": "{worse:card} takes a trick with {won:points} in it, and then you must lead; "
    "{better:card} leaves the lead {to_them}.",
    "guards_trick": "{better:card} guards the trick better: the risk that {they_can} take it "
    "is {smaller_risk:percent}, against {risk:percent} after {worse:card}.",
    "closes_suit": "Leading {worse:card} invites a carico of its suit, with {carichi:phrase} still unseen; "
    "only a higher briscola beats {better:card}.",
    "invites_carico": "Leading {worse:card} invites a carico of its suit, "
    "with {carichi:phrase} still unseen; no carico can top {better:card} in its suit.",
    "likely_carico": "Leading {worse:card} is more likely to run into a carico of its suit ({risk:percent}) "
    "than leading {better:card} ({smaller_risk:percent}).",
    "keeps_liscio": "{worse:card} is your only liscio: "
    "play {better:card}, and you still have it when you must lead or let a trick go.",
}

_SWINGS = {
    "you_play": "You play {card:card}.",
    "you_miss": "You play {card:card}, where Expert would play {best:card}.",
    "you_swap": "You swap {gives:card} for {takes:card}.",
    "you_draw": "You draw {card:card}.",
    "leads": "{seat:seat} leads {card:card}.",
    "tops": "{seat:seat} beats {top:card} with {card:card}.",
    "follows": "{seat:seat} plays {card:card} under {top:card}.",
    "takes": "{seat:seat} takes {top:card} with {card:card}: {won:points}.",
    "yields": "{seat:seat} plays {card:card} under {top:card}: "
    "the trick goes {goes:phrase}, with {won:points}.",
    "swaps": "{seat:seat} swaps {gives:card} for {takes:card}.",
    "balance": "This hand was {play_share:percent} play and {cards_share:percent} cards: "
    "{play:phrase}, and {cards:phrase}.",
    "even_balance": "Neither the play nor the cards tipped this hand.",
}

_TERMINAL = {
    "subjects_2": "You,Opponent",
    "subjects_4": "You,East,Partner,West",
    "won": "Hand {number}: won {ours}-{theirs}",
    "drawn": "Hand {number}: drawn {ours}-{theirs}",
    "lost": "Hand {number}: lost {ours}-{theirs}",
    "unfinished": "Hand {number}: unfinished at {ours}-{theirs}",
    "parts_2": "Your mistakes {you:change}, theirs {opponents:change}, the cards {cards:change}",
    "parts_4": "Your mistakes {you:change}, your partner’s {partner:change}, theirs {opponents:change}, "
    "the cards {cards:change}",
    "columns": "Trick,Played,Chance of winning",
    "trick": "Trick {number}",
    "mistake": "mistake: {cost:change}",
    "mistakes": "The moves that cost most",
    "no_mistake": "No clear mistake.",
    "you_did_play": "you played {card:card}",
    "you_did_swap": "you swapped the {rank}",
    "expert_would_play": "Expert would play {card:card}",
    "expert_would_swap": "Expert would swap the {rank}",
    "swap": "swap the {rank}",
    "swing": "{before:percent} to {after:percent}, by {cause:phrase}.",
    "swings": "Where the hand turned",
    "cause_you": "your move",
    "cause_partner": "your partner’s move",
    "cause_opponent": "an opponent’s move",
    "cause_draw": "the draw",
    "stock": "   stock {cards}, face up {face_up:card}",
    "you_put": "You play {card:card}",
    "puts": "{seat:seat} plays {card:card}",
    "keeping": ", keeping {cards}",
    "you_score": "You take {won} points",
    "scores": "{seat:seat} takes {won} points",
}

PHRASES = _WORDS | REASONS | _SWINGS | _TERMINAL
