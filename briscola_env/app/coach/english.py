"""The coach in English. `sentences.py` reads the gaps; a card or a seat is named by whoever shows it."""

_WORDS = {
    "points": "{} points",
    "no_points": "no points",
    "adds": "adds {} points",
    "no_adds": "adds none",
    "gives": "gives away {} points",
    "no_gives": "gives away none",
    "on_table": "with {} points on the table",
    "no_on_table": "with no points on the table",
    "takers": "{} cards still out can win it",
    "one_takers": "one card still out can win it",
    "no_takers": "no card still out can win it",
    "others": "{} can",
    "one_others": "one can",
    "no_others": "none can",
    "they_can_2": "the opponent can",
    "they_can_4": "the opponents can",
    "to_them_2": "to the opponent",
    "to_them_4": "to the opponents",
    "to_partner": "to your partner",
    "loser_2": "Whoever loses this trick",
    "loser_4": "The side that loses this trick",
    "side_takes_2": "you take",
    "side_takes_4": "your side takes",
    "side_draws_2": "you draw",
    "side_draws_4": "your side draws",
    "they_draw_2": "draws",
    "they_draw_4": "the opponents draw",
    "three_cards": "{}, {} and {}",
    "ace": "the ace",
    "three": "the three",
    "ace_and_three": "the ace and the three",
    "only_ace": "the ace",
    "only_three": "the three",
    "a_trump": "a briscola",
    "only_trump": "your only briscola",
    "last_high_trump": "your last high briscola",
    "stronger_trump": "the stronger briscola",
}

REASONS = {
    "exchange": "The swap turns {gives:card} into {face_up:card}, and you still lead; "
    "{worse:card} leaves that briscola under the stock.",
    "wins_hand": "{better:card} wins the hand, with {more:points}; "
    "{worse:card} leaves you with {less:points}.",
    "loses_hand": "{worse:card} gives the hand {to_them}, with {total:points}; "
    "{better:card} keeps you in it.",
    "counted_ending": "With no stock left the ending can be counted: "
    "{better:card} makes sure of {more:points} in all; {worse:card} makes sure of only {less}.",
    "last_draw": "{loser} draws {face_up:card}: {better:card} lets the trick go; "
    "{worse:card} takes the trick.",
    "last_draw_under": "{loser} draws {face_up:card}: "
    "{better:card} stays under {top:card}; {worse:card} beats {top:card}.",
    "last_draw_weak": "{loser} draws {face_up:card}: "
    "{better:card} makes the trick easier to lose, as {more:takers}; after {worse:card}, {less:others}.",
    "last_draw_bait": "{loser} draws {face_up:card}: "
    "{better:card} offers {more:points} as bait; {worse:card} {less:adds}.",
    "counted_draw": "{loser} draws {face_up:card}, and the rest can be counted: "
    "{better:card} makes sure of {needed} in {more} of the {cases} possible cases; "
    "{worse:card} does so in {less} of {cases}.",
    "leads_trump": "Leading {worse:card} spends {spent:phrase} with nothing on the table to win; "
    "{better:card} saves it.",
    "trumps_partner": "{worse:card} spends {spent:phrase} when your partner is winning with {top:card}; "
    "{better:card} saves it.",
    "trumps_too_low": "{worse:card} spends {spent:phrase} and does not beat {top:card}; "
    "{better:card} saves it.",
    "needless_trump": "{worse:card} spends {spent:phrase} needlessly; {better:card} also beats {top:card}.",
    "trumps_for_little": "{worse:card} takes the trick, but spends {spent:phrase} "
    "{stake:on_table}; {better:card} saves it.",
    "wastes_trump": "{worse:card} spends {spent:phrase} {stake:on_table}; {better:card} saves it.",
    "takes_points": "{better:card} takes the trick, with {won:points}; "
    "{worse:card} leaves it {to_them}, with {lost:points}.",
    "takes_for_lead": "{better:card} takes the trick, and you lead next; "
    "{worse:card} leaves the lead {to_them}.",
    "beats_top": "{better:card} beats {top:card}; {worse:card} leaves the opponents in front.",
    "fights_for_points": "{better:card} beats {top:card}; "
    "{worse:card} leaves the opponents in front, with {lost:points} at stake.",
    "gives_points": "Either way the trick goes {to_them}: "
    "{worse:card} gives away {more:points}; {better:card} {less:gives}.",
    "risks_points": "{worse:card} puts {more:points} on a trick that {they_can} still take; "
    "{better:card} {less:adds}.",
    "feeds_points": "{worse:card} adds {more:points} when an opponent is winning with {top:card}; "
    "{better:card} {less:adds}.",
    "cashes_points": "{better:card} banks {more:points} on a trick that is sure to be yours; "
    "{worse:card} {less:adds}.",
    "plays_for_points": "{better:card} adds {more:points} and is winning the trick for now, "
    "though {takers:takers}; {worse:card} {less:adds}.",
    "loads_partner": "{better:card} adds {more:points} when your partner is winning with {top:card}; "
    "{worse:card} {less:adds}.",
    "counts_on_partner": "{better:card} adds {more:points} for your partner, "
    "who plays last and may take them; "
    "{worse:card} {less:adds}.",
    "takes_lead": "{worse:card} takes the trick, with {won:points}, but then you must lead; "
    "{better:card} leaves the lead {leader:phrase}.",
    "closes_suit": "Leading {worse:card} invites a carico of its suit, with {carichi:phrase} still out; "
    "only a higher briscola beats {better:card}.",
    "leads_top_trump": "Leading {worse:card} invites a carico of its suit, with {carichi:phrase} still out; "
    "nothing still out beats {better:card}.",
    "invites_carico": "Leading {worse:card} invites a carico of its suit, with {carichi:phrase} still out; "
    "{better:card} has no carico to fear in its suit.",
    "invites_both_carichi": "Leading {worse:card} invites a carico of its suit, "
    "with {carichi:phrase} still out; {better:card} has one such carico to fear, {fewer:phrase}.",
    "guards_trick": "{better:card} guards the trick better: {less:takers}; "
    "after {worse:card}, {more:others}.",
    "keeps_liscio": "{worse:card} is your only liscio; "
    "{better:card} saves it for when you must lead or let a trick go.",
}

NEWS = {
    "you_miss": "You play {card:card}, where Expert would play {best:card}.",
    "you_miss_swap": "You play {card:card}, where Expert would swap the {rank}.",
    "you_swap_in_vain": "You swap the {rank}, which Expert would not.",
    "you_draw": "You draw {card:card}.",
    "you_draw_trump": "You draw a briscola, {card:card}.",
    "you_draw_plain": "You draw {card:card}, which is no briscola.",
    "you_draw_no_trump": "You draw {card:card}, and hold no briscola.",
    "you_draw_and_know": "You draw {card:card}, so the opponent holds {cards:cards}.",
    "partner_shows": "After the last draw you see your partner’s cards: {cards:cards}.",
    "swaps": "{seat:seat} swaps {gives:card} for {takes:card}.",
    "plays": "{seat:seat} plays {card:card}.",
    "spends": "{seat:seat} spends a high briscola, {card:card}, {stake:on_table}.",
    "we_draw_last": "{seat:seat} plays {card:card}, and {side_draws} the face-up briscola, {face_up:card}.",
    "they_draw_last": "{seat:seat} plays {card:card}, and {they_draw} the face-up briscola, {face_up:card}.",
    "takes": "{seat:seat} takes the trick with {card:card}: {won:points}.",
    "we_take": "{seat:seat} plays {card:card}, and {side_takes} the trick: {won:points}.",
    "they_take": "{seat:seat} plays {card:card}, and the opponents take the trick: {won:points}.",
    "must_lead": "{seat:seat} takes a poor trick with {card:card}, and has to lead.",
    "leaves_lead": "{seat:seat} plays {card:card}, and leaves you a poor trick and the lead.",
    "offers": "{seat:seat} plays {card:card}, and you can take the {stake:points} on the table.",
    "blocks": "{seat:seat} plays {card:card}, and you cannot take the {stake:points} on the table.",
    "covers": "{seat:seat} is winning the trick with {card:card}, and you play last.",
    "is_ahead": "{seat:seat} plays {card:card}, the best card so far.",
    "loses_to": "{seat:seat} plays {card:card}, which loses to {top:card}.",
    "last_draw_open": "{seat:seat} plays {card:card}, and {face_up:card} goes to whoever loses this trick.",
    "beatable": "{seat:seat} plays {card:card}, which you can beat without a briscola.",
    "needs_trump": "{seat:seat} plays {card:card}, which you can beat only with a briscola.",
    "unbeatable": "{seat:seat} plays {card:card}, which you cannot beat.",
}

_TERMINAL = {
    "subjects_2": "You,Opponent",
    "subjects_4": "You,East,Partner,West",
    "won": "Hand {number}: won {ours}-{theirs}",
    "drawn": "Hand {number}: drawn {ours}-{theirs}",
    "lost": "Hand {number}: lost {ours}-{theirs}",
    "unfinished": "Hand {number}: unfinished at {ours}-{theirs}",
    "trump": "Briscola",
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
    "you_swap": "You swap {gives:card} for {takes:card}",
    "you_put": "You play {card:card}",
    "puts": "{seat:seat} plays {card:card}",
    "keeping": ", keeping {cards}",
    "you_score": "You take {won:points}",
    "scores": "{seat:seat} takes {won:points}",
    "subjects_5": "You,East,North-east,North-west,West",
    "pass": "pass",
    "bid": "bid {rank}",
    "bid_target": "bid 2 at {target}",
    "call": "call",
    "auction": "Auction",
    "scored": "Hand {number}: {result} in game points",
    "thrown_in": "Hand {number}: thrown in",
    "unscored": "Hand {number}: unfinished",
    "contract": "{caller:seat} called {card:card}, for {target} points. {holder:seat} held it.",
    "costs": "The moves that cost most, with the game points to be expected",
    "expert": "Expert",
    "guesses": "Whom Expert would have taken for the partner, from your view",
}

PHRASES = _WORDS | REASONS | NEWS | _TERMINAL
