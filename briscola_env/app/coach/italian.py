"""The coach in Italian. A card comes with its article, so no phrase puts "di", "a" or "su" before one."""

_WORDS = {
    "points": "{} punti",
    "no_points": "zero punti",
    "adds": "metti {} punti",
    "no_adds": "non metti punti",
    "gives": "regali {} punti",
    "no_gives": "non regali nulla",
    "on_table": "con {} punti in tavola",
    "no_on_table": "senza punti in tavola",
    "takers": "possono vincerla {} carte ancora fuori",
    "one_takers": "può vincerla una carta ancora fuori",
    "no_takers": "nessuna carta ancora fuori può vincerla",
    "others": "ce ne sono {}",
    "one_others": "ce n’è una",
    "no_others": "non ce n’è nessuna",
    "they_can_2": "l’avversario può",
    "they_can_4": "gli avversari possono",
    "to_them_2": "all’avversario",
    "to_them_4": "agli avversari",
    "to_partner": "al compagno",
    "loser_2": "Chi perde questa presa",
    "loser_4": "La coppia che perde questa presa",
    "side_takes_2": "prendi tu",
    "side_takes_4": "prendete voi",
    "side_draws_2": "peschi tu",
    "side_draws_4": "pescate voi",
    "they_draw_2": "pesca",
    "they_draw_4": "gli avversari pescano",
    "three_cards": "{}, {} e {}",
    "ace": "l’asso di quel seme è",
    "three": "il tre di quel seme è",
    "ace_and_three": "l’asso e il tre di quel seme sono",
    "only_ace": "solo l’asso",
    "only_three": "solo il tre",
    "a_trump": "una briscola",
    "only_trump": "la tua unica briscola",
    "last_high_trump": "la tua ultima briscola alta",
    "stronger_trump": "la briscola più alta delle due",
}

REASONS = {
    "exchange": "Con lo scambio dai {gives:card}, prendi {face_up:card} e sei ancora di mano; "
    "con {worse:card} lasci quella briscola sotto il mazzo.",
    "wins_hand": "Con {better:card} la mano è vinta, con {more:points}; "
    "con {worse:card} si resta a {less:points}.",
    "loses_hand": "Con {worse:card} la mano va {to_them}, con {total:points}; "
    "con {better:card} resti in gioco.",
    "counted_ending": "A mazzo finito il finale si conta: "
    "con {better:card} ti assicuri {more:points} in tutto; con {worse:card} te ne assicuri solo {less}.",
    "last_draw": "{loser} pesca {face_up:card}: con {better:card} lasci la presa; "
    "con {worse:card} fai la presa.",
    "last_draw_under": "{loser} pesca {face_up:card}: "
    "con {better:card} non superi {top:card}; con {worse:card} superi {top:card}.",
    "last_draw_weak": "{loser} pesca {face_up:card}: "
    "con {better:card} è più facile perdere la presa, perché {more:takers}; dopo {worse:card} {less:others}.",
    "last_draw_bait": "{loser} pesca {face_up:card}: "
    "con {better:card} offri {more:points} come esca; con {worse:card} {less:adds}.",
    "counted_draw": "{loser} pesca {face_up:card}, e il resto si conta: "
    "con {better:card} arrivi di sicuro a {needed} in {more} dei {cases} casi possibili; "
    "con {worse:card} ci arrivi in {less} su {cases}.",
    "leads_trump": "Uscendo con {worse:card} spendi {spent:phrase} a tavolo vuoto; "
    "con {better:card} la risparmi.",
    "trumps_partner": "Con {worse:card} spendi {spent:phrase} quando il compagno sta prendendo "
    "con {top:card}; con {better:card} la risparmi.",
    "trumps_too_low": "Con {worse:card} spendi {spent:phrase} e non superi {top:card}; "
    "con {better:card} la risparmi.",
    "needless_trump": "Con {worse:card} spendi {spent:phrase} senza bisogno; "
    "anche con {better:card} superi {top:card}.",
    "trumps_for_little": "Con {worse:card} fai la presa, ma spendi {spent:phrase} "
    "{stake:on_table}; con {better:card} la risparmi.",
    "wastes_trump": "Con {worse:card} spendi {spent:phrase} {stake:on_table}; con {better:card} la risparmi.",
    "takes_points": "Con {better:card} fai la presa, da {won:points}; "
    "con {worse:card} la lasci {to_them}, con {lost:points}.",
    "takes_for_lead": "Con {better:card} fai la presa e poi esci tu; "
    "con {worse:card} lasci l’uscita {to_them}.",
    "beats_top": "Con {better:card} superi {top:card}; con {worse:card} restano sopra gli avversari.",
    "fights_for_points": "Con {better:card} superi {top:card}; "
    "con {worse:card} restano sopra gli avversari, con {lost:points} in palio.",
    "gives_points": "La presa va comunque {to_them}: "
    "con {worse:card} regali {more:points}; con {better:card} {less:gives}.",
    "risks_points": "Con {worse:card} metti {more:points} su una presa che {they_can} ancora fare; "
    "con {better:card} {less:adds}.",
    "feeds_points": "Con {worse:card} metti {more:points} quando un avversario sta prendendo con {top:card}; "
    "con {better:card} {less:adds}.",
    "cashes_points": "Con {better:card} incassi {more:points} su una presa sicura; "
    "con {worse:card} {less:adds}.",
    "plays_for_points": "Con {better:card} metti {more:points} e per ora la presa è tua, "
    "anche se {takers:takers}; con {worse:card} {less:adds}.",
    "loads_partner": "Con {better:card} carichi {more:points} quando il compagno sta prendendo "
    "con {top:card}; con {worse:card} {less:adds}.",
    "counts_on_partner": "Con {better:card} carichi {more:points} per il compagno, "
    "che è ultimo di mano e potrebbe prenderli; con {worse:card} {less:adds}.",
    "takes_lead": "Con {worse:card} fai la presa, da {won:points}, ma poi devi uscire tu; "
    "con {better:card} lasci l’uscita {leader:phrase}.",
    "closes_suit": "Uscendo con {worse:card} rischi lo strozzo ({carichi:phrase} ancora fuori); "
    "serve una briscola più alta per superare {better:card}.",
    "leads_top_trump": "Uscendo con {worse:card} rischi lo strozzo ({carichi:phrase} ancora fuori); "
    "nessuna carta ancora fuori supera {better:card}.",
    "invites_carico": "Uscendo con {worse:card} rischi lo strozzo ({carichi:phrase} ancora fuori); "
    "nessun carico può strozzare {better:card}.",
    "invites_both_carichi": "Uscendo con {worse:card} rischi lo strozzo ({carichi:phrase} ancora fuori); "
    "tra i carichi, {fewer:phrase} può strozzare {better:card}.",
    "guards_trick": "Con {better:card} difendi meglio la presa: {less:takers}; "
    "dopo {worse:card} {more:others}.",
    "keeps_liscio": "{worse:card} è il tuo unico liscio; "
    "con {better:card} lo tieni per quando dovrai uscire o lasciare una presa.",
}

NEWS = {
    "you_miss": "Giochi {card:card}, mentre l’Esperto giocherebbe {best:card}.",
    "you_miss_swap": "Giochi {card:card}, mentre l’Esperto scambierebbe il {rank}.",
    "you_swap_in_vain": "Scambi il {rank}, e l’Esperto non lo farebbe.",
    "you_draw": "Peschi {card:card}.",
    "you_draw_trump": "Peschi una briscola, {card:card}.",
    "you_draw_plain": "Peschi {card:card}, che non è briscola.",
    "you_draw_no_trump": "Peschi {card:card}, e non hai briscole.",
    "you_draw_and_know": "Peschi {card:card}, quindi l’avversario ha {cards:cards}.",
    "partner_shows": "Dopo l’ultima pescata vedi le carte del compagno: {cards:cards}.",
    "swaps": "{seat:seat} scambia {gives:card} con {takes:card}.",
    "plays": "{seat:seat} gioca {card:card}.",
    "spends": "{seat:seat} spende una briscola alta, {card:card}, {stake:on_table}.",
    "we_draw_last": "{seat:seat} gioca {card:card}, e {side_draws} la briscola scoperta, {face_up:card}.",
    "they_draw_last": "{seat:seat} gioca {card:card}, e {they_draw} la briscola scoperta, {face_up:card}.",
    "takes": "{seat:seat} prende con {card:card}: {won:points}.",
    "we_take": "{seat:seat} gioca {card:card}, e {side_takes}: {won:points}.",
    "they_take": "{seat:seat} gioca {card:card}, e prendono gli avversari: {won:points}.",
    "must_lead": "{seat:seat} fa una presa povera con {card:card}, e deve uscire.",
    "leaves_lead": "{seat:seat} gioca {card:card}, e ti lascia una presa povera e l’uscita.",
    "offers": "{seat:seat} gioca {card:card}: in tavola ci sono {stake:points}, e puoi prenderli.",
    "blocks": "{seat:seat} gioca {card:card}: in tavola ci sono {stake:points}, e non puoi prenderli.",
    "covers": "{seat:seat} sta prendendo con {card:card}, e l’ultima carta è la tua.",
    "is_ahead": "{seat:seat} gioca {card:card}, finora la carta migliore.",
    "loses_to": "{seat:seat} gioca {card:card}, che perde contro {top:card}.",
    "last_draw_open": "{seat:seat} gioca {card:card}, e {face_up:card} va a chi perde questa presa.",
    "beatable": "{seat:seat} gioca {card:card}, che puoi superare senza briscola.",
    "needs_trump": "{seat:seat} gioca {card:card}, che puoi superare solo con una briscola.",
    "unbeatable": "{seat:seat} gioca {card:card}, che non puoi superare.",
}

_TERMINAL = {
    "subjects_2": "Tu,L’avversario",
    "subjects_4": "Tu,Est,Il compagno,Ovest",
    "won": "Mano {number}: vinta {ours}-{theirs}",
    "drawn": "Mano {number}: pari {ours}-{theirs}",
    "lost": "Mano {number}: persa {ours}-{theirs}",
    "unfinished": "Mano {number}: interrotta sul {ours}-{theirs}",
    "trump": "Briscola",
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
    "you_swap": "Scambi {gives:card} con {takes:card}",
    "you_put": "Giochi {card:card}",
    "puts": "{seat:seat} gioca {card:card}",
    "keeping": ", in mano {cards}",
    "you_score": "Prendi {won:points}",
    "scores": "{seat:seat} prende {won:points}",
    "subjects_5": "Tu,Est,Nord-est,Nord-ovest,Ovest",
    "pass": "passo",
    "bid": "chiamo {rank}",
    "bid_target": "due a {target}",
    "call": "chiamo",
    "auction": "Asta",
    "scored": "Mano {number}: {result} punti partita",
    "thrown_in": "Mano {number}: a monte",
    "unscored": "Mano {number}: non finita",
    "contract": "Chiamante: {caller:seat}, con {card:card} a {target} punti. Socio: {holder:seat}.",
    "costs": "Le mosse più costose, con i punti partita attesi",
    "expert": "Esperto",
    "guesses": "Chi l’Esperto avrebbe preso per il socio, con le tue carte",
}

PHRASES = _WORDS | REASONS | NEWS | _TERMINAL
