"""The coach in Italian. A card comes with its article, so no phrase puts "di", "a" or "su" before one."""

_WORDS = {
    "points": "{} punti",
    "no_points": "zero punti",
    "they_2": "l’avversario",
    "they_4": "gli avversari",
    "they_can_2": "l’avversario può",
    "they_can_4": "gli avversari possono",
    "to_them_2": "all’avversario",
    "to_them_4": "agli avversari",
    "to_us_2": "a te",
    "to_us_4": "a voi",
    "play_for_2": "hai giocato meglio tu",
    "play_for_4": "avete giocato meglio voi",
    "play_against_2": "ha giocato meglio l’avversario",
    "play_against_4": "hanno giocato meglio gli avversari",
    "play_even": "il gioco è stato quasi alla pari",
    "cards_for": "le carte sono girate bene",
    "cards_against": "le carte sono girate male",
    "cards_even": "le carte si sono più o meno equivalse",
    "ace": "l’asso di quel seme è",
    "three": "il tre di quel seme è",
    "ace_and_three": "l’asso e il tre di quel seme sono",
    "a_trump": "una briscola",
    "only_trump": "la tua unica briscola",
    "last_high_trump": "la tua ultima briscola alta",
}

REASONS = {
    "exchange": "Con lo scambio dai {gives:card}, prendi {face_up:card} e sei ancora di mano; "
    "con {worse:card} lasci quella briscola sotto il mazzo.",
    "counted_ending": "A mazzo finito il finale si conta: "
    "con {better:card} hai {more} punti sicuri, con {worse:card} solo {less}.",
    "wins_hand": "Con {better:card} arrivi a {total} punti e la mano è vinta; con {worse:card} no.",
    "loses_hand": "Con {worse:card} mandi {they} a {total} punti e la mano è persa; "
    "con {better:card} resti in gioco.",
    "last_draw": "Sotto il mazzo c’è {face_up:card}, e va a chi perde questa presa: "
    "con {better:card} {to_us}, con {worse:card} {to_them}.",
    "leads_trump": "Uscendo con {worse:card} sprechi {spent:phrase} a tavolo vuoto; "
    "con {better:card} la tieni per una presa più ricca.",
    "trumps_partner": "Con {worse:card} sprechi {spent:phrase} quando il compagno sta già prendendo "
    "con {top:card}; con {better:card} la risparmi.",
    "trumps_too_low": "Con {worse:card} butti {spent:phrase} senza superare {top:card}; "
    "con {better:card} la risparmi.",
    "needless_trump": "{better:card} supera già {top:card} nel suo seme: "
    "non serve tagliare con {worse:card}, {spent:phrase}.",
    "wastes_trump": "Con {worse:card} spendi {spent:phrase} e in tavola ci sono {stake:points}; "
    "con {better:card} la tieni per una presa più ricca.",
    "lower_trump_takes": "Per questa presa basta {better:card}: "
    "così ti resta in mano {worse:card}, la briscola più alta delle due.",
    "higher_trump": "Con {worse:card} spendi la briscola più alta delle due "
    "e in tavola ci sono {stake:points}; con {better:card} la tieni per una presa più ricca.",
    "leaves_points": "Con {better:card} porti a casa {won:points}; "
    "con {worse:card} lasci la presa {to_them}.",
    "gives_points": "Con {worse:card} regali {more:points} su una presa che va {to_them}; "
    "con {better:card} lasci {less:points}.",
    "risks_points": "Con {worse:card} metti {more:points} su una presa che {they_can} ancora fare "
    "(rischio: {risk:percent}); con {better:card} rischi {less:points}.",
    "cashes_points": "È il momento di caricare: con {better:card} incassi {more:points}, "
    "con {worse:card} {less:points}.",
    "loads_trick": "Con {better:card} carichi {more:points} su una presa che probabilmente regge "
    "({safety:percent}); con {worse:card} metti {less:points}.",
    "takes_lead": "Con {worse:card} fai una presa da {won:points} e poi devi uscire tu; "
    "con {better:card} lasci l’uscita {to_them}.",
    "guards_trick": "Dopo {worse:card} è più facile che la presa vada {to_them} (rischio: {risk:percent}) "
    "che dopo {better:card} ({smaller_risk:percent}).",
    "closes_suit": "Uscendo con {worse:card} rischi lo strozzo ({carichi:phrase} ancora fuori); "
    "per superare {better:card} serve una briscola più alta.",
    "invites_carico": "Uscendo con {worse:card} rischi lo strozzo ({carichi:phrase} ancora fuori); "
    "nessun carico può strozzare {better:card}.",
    "likely_carico": "Uscendo con {worse:card} lo strozzo di un carico è più probabile ({risk:percent}) "
    "che con {better:card} ({smaller_risk:percent}).",
    "keeps_liscio": "{worse:card} è il tuo unico liscio: "
    "con {better:card} lo tieni per quando dovrai uscire o lasciare una presa.",
}

_SWINGS = {
    "you_play": "Giochi {card:card}.",
    "you_miss": "Giochi {card:card}, mentre l’Esperto giocherebbe {best:card}.",
    "you_swap": "Scambi {gives:card} con {takes:card}.",
    "you_draw": "Peschi {card:card}.",
    "leads": "{seat:seat} esce con {card:card}.",
    "tops": "{seat:seat} supera {top:card} con {card:card}.",
    "follows": "{seat:seat} gioca {card:card} sotto {top:card}.",
    "takes": "{seat:seat} prende {top:card} con {card:card}: {won:points}.",
    "yields": "{seat:seat} gioca {card:card} e non supera {top:card}: "
    "la presa, da {won:points}, va {goes:phrase}.",
    "swaps": "{seat:seat} scambia {gives:card} con {takes:card}.",
    "balance": "Una mano fatta di gioco ({play_share:percent}) e di carte ({cards_share:percent}): "
    "{play:phrase}, e {cards:phrase}.",
    "even_balance": "Né il gioco né le carte hanno fatto pendere questa mano.",
}

_TERMINAL = {
    "subjects_2": "Tu,L’avversario",
    "subjects_4": "Tu,Est,Il compagno,Ovest",
    "won": "Mano {number}: vinta {ours}-{theirs}",
    "drawn": "Mano {number}: pari {ours}-{theirs}",
    "lost": "Mano {number}: persa {ours}-{theirs}",
    "unfinished": "Mano {number}: interrotta sul {ours}-{theirs}",
    "parts_2": "Errori tuoi {you:change}, dell’avversario {opponents:change}, carte {cards:change}",
    "parts_4": "Errori tuoi {you:change}, del compagno {partner:change}, "
    "degli avversari {opponents:change}, carte {cards:change}",
    "columns": "Presa,Giocata,Probabilità di vincere",
    "trick": "Presa {number}",
    "mistake": "errore: {cost:change}",
    "mistakes": "Le mosse costate di più",
    "no_mistake": "Nessun errore evidente.",
    "you_did_play": "hai giocato {card:card}",
    "you_did_swap": "hai scambiato il {rank}",
    "expert_would_play": "l’Esperto giocherebbe {card:card}",
    "expert_would_swap": "l’Esperto scambierebbe il {rank}",
    "swap": "scambio del {rank}",
    "swing": "da {before:percent} a {after:percent}, per {cause:phrase}.",
    "swings": "Dove è girata la mano",
    "cause_you": "la tua mossa",
    "cause_partner": "la mossa del compagno",
    "cause_opponent": "la mossa di un avversario",
    "cause_draw": "la pescata",
    "stock": "   mazzo {cards}, sotto {face_up:card}",
    "you_put": "Giochi {card:card}",
    "puts": "{seat:seat} gioca {card:card}",
    "keeping": ", in mano {cards}",
    "you_score": "Prendi {won:points}",
    "scores": "{seat:seat} prende {won:points}",
}

PHRASES = _WORDS | REASONS | _SWINGS | _TERMINAL
