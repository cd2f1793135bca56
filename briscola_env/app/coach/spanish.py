"""The coach in Spanish. A card comes with its article, so no phrase puts "a" or "de" before one.

In Brisca a carico is itself called a brisca, and a liscio a blanca.
"""

_WORDS = {
    "points": "{} puntos",
    "no_points": "cero puntos",
    "adds": "pones {} puntos",
    "no_adds": "no pones nada",
    "gives": "regalas {} puntos",
    "no_gives": "no regalas nada",
    "on_table": "con {} puntos en la mesa",
    "no_on_table": "sin puntos en la mesa",
    "takers": "quedan {} cartas que pueden ganarla",
    "one_takers": "queda una carta que puede ganarla",
    "no_takers": "no queda carta que pueda ganarla",
    "others": "quedan {}",
    "one_others": "queda una",
    "no_others": "no queda ninguna",
    "they_can_2": "el rival aún puede",
    "they_can_4": "los rivales aún pueden",
    "to_them_2": "al rival",
    "to_them_4": "a los rivales",
    "to_partner": "a tu compañero",
    "loser_2": "Quien pierde esta baza",
    "loser_4": "La pareja que pierde esta baza",
    "side_takes_2": "te llevas",
    "side_takes_4": "os lleváis",
    "side_draws_2": "robas tú",
    "side_draws_4": "robáis vosotros",
    "they_draw_2": "roba",
    "they_draw_4": "los rivales roban",
    "three_cards": "{}, {} y {}",
    "ace": "falta por salir el as",
    "three": "falta por salir el tres",
    "ace_and_three": "faltan por salir el as y el tres",
    "only_ace": "solo el as",
    "only_three": "solo el tres",
    "a_trump": "un triunfo",
    "only_trump": "tu único triunfo",
    "last_high_trump": "tu último triunfo alto",
    "stronger_trump": "el triunfo más alto de los dos",
}

REASONS = {
    "exchange": "Con el cambio das {gives:card}, te llevas {face_up:card} y sigues saliendo tú; "
    "con {worse:card} dejas ese triunfo bajo el mazo.",
    "wins_hand": "Con {better:card} la mano está ganada, con {more:points}; "
    "con {worse:card} la cuenta se queda en {less:points}.",
    "loses_hand": "Con {worse:card} entregas la mano {to_them}, con {total:points}; "
    "con {better:card} sigues en juego.",
    "counted_ending": "Sin mazo, el final se puede contar: "
    "con {better:card} te aseguras {more:points} en total; con {worse:card} te aseguras solo {less}.",
    "last_draw": "{loser} roba {face_up:card}: "
    "con {better:card} cedes la baza; con {worse:card} te llevas la baza.",
    "last_draw_under": "{loser} roba {face_up:card}: "
    "con {better:card} no matas {top:card}; con {worse:card} matas {top:card}.",
    "last_draw_weak": "{loser} roba {face_up:card}: "
    "con {better:card} es más fácil perder la baza, porque {more:takers}; tras {worse:card} {less:others}.",
    "last_draw_bait": "{loser} roba {face_up:card}: "
    "con {better:card} ofreces {more:points} de cebo; con {worse:card} {less:adds}.",
    "counted_draw": "{loser} roba {face_up:card}, y el resto se puede contar: "
    "con {better:card} llegas seguro a {needed} en {more} de los {cases} casos posibles; "
    "con {worse:card} lo logras en {less} de {cases}.",
    "leads_trump": "Al salir con {worse:card} gastas {spent:phrase} sin nada en la mesa; "
    "con {better:card} lo guardas.",
    "trumps_partner": "Con {worse:card} gastas {spent:phrase} cuando tu compañero va ganando "
    "con {top:card}; con {better:card} lo guardas.",
    "trumps_too_low": "Con {worse:card} gastas {spent:phrase} y no matas {top:card}; "
    "con {better:card} lo guardas.",
    "needless_trump": "Con {worse:card} gastas {spent:phrase} sin necesidad; "
    "con {better:card} también matas {top:card}.",
    "trumps_for_little": "Con {worse:card} te llevas la baza, pero gastas {spent:phrase} "
    "{stake:on_table}; con {better:card} lo guardas.",
    "wastes_trump": "Con {worse:card} gastas {spent:phrase} {stake:on_table}; con {better:card} lo guardas.",
    "takes_points": "Con {better:card} te llevas la baza, de {won:points}; "
    "con {worse:card} se la dejas {to_them}, con {lost:points}.",
    "takes_for_lead": "Con {better:card} te llevas la baza y luego sales tú; "
    "con {worse:card} cedes la salida {to_them}.",
    "beats_top": "Con {better:card} matas {top:card}; con {worse:card} siguen ganando los rivales.",
    "fights_for_points": "Con {better:card} matas {top:card}; "
    "con {worse:card} siguen ganando los rivales, con {lost:points} en juego.",
    "gives_points": "La baza va {to_them} de todos modos: "
    "con {worse:card} regalas {more:points}; con {better:card} {less:gives}.",
    "risks_points": "Con {worse:card} pones {more:points} en una baza que {they_can} ganar; "
    "con {better:card} {less:adds}.",
    "feeds_points": "Con {worse:card} pones {more:points} cuando un rival va ganando con {top:card}; "
    "con {better:card} {less:adds}.",
    "cashes_points": "Con {better:card} cobras {more:points} en una baza segura; "
    "con {worse:card} {less:adds}.",
    "plays_for_points": "Con {better:card} pones {more:points} y de momento la baza es tuya, "
    "aunque {takers:takers}; con {worse:card} {less:adds}.",
    "loads_partner": "Con {better:card} cargas {more:points} cuando tu compañero va ganando "
    "con {top:card}; con {worse:card} {less:adds}.",
    "counts_on_partner": "Con {better:card} cargas {more:points} para tu compañero, "
    "que juega el último y quizá se los lleve; con {worse:card} {less:adds}.",
    "takes_lead": "Con {worse:card} te llevas la baza, de {won:points}, pero luego te toca salir; "
    "con {better:card} cedes la salida {leader:phrase}.",
    "closes_suit": "Al salir con {worse:card} te pueden encartar una brisca ({carichi:phrase} de ese palo); "
    "hace falta un triunfo más alto para matar {better:card}.",
    "leads_top_trump": "Al salir con {worse:card} te pueden encartar una brisca "
    "({carichi:phrase} de ese palo); no queda carta que mate {better:card}.",
    "invites_carico": "Al salir con {worse:card} te pueden encartar una brisca "
    "({carichi:phrase} de ese palo); ninguna brisca de su palo puede matar {better:card}.",
    "invites_both_carichi": "Al salir con {worse:card} te pueden encartar una brisca "
    "({carichi:phrase} de ese palo); de las briscas de su palo, {fewer:phrase} puede matar {better:card}.",
    "guards_trick": "Con {better:card} defiendes mejor la baza: {less:takers}; "
    "tras {worse:card} {more:others}.",
    "keeps_liscio": "{worse:card} es tu única carta blanca; "
    "con {better:card} la guardas para cuando tengas que salir o ceder una baza.",
}

NEWS = {
    "you_miss": "Juegas {card:card}, cuando el Experto jugaría {best:card}.",
    "you_miss_swap": "Juegas {card:card}, cuando el Experto cambiaría el {rank}.",
    "you_swap_in_vain": "Cambias el {rank}, y el Experto no lo haría.",
    "you_draw": "Robas {card:card}.",
    "you_draw_trump": "Robas un triunfo, {card:card}.",
    "you_draw_plain": "Robas {card:card}, que no es triunfo.",
    "you_draw_no_trump": "Robas {card:card}, y no tienes triunfos.",
    "you_draw_and_know": "Robas {card:card}, así que el rival tiene {cards:cards}.",
    "partner_shows": "Tras el último robo ves las cartas de tu compañero: {cards:cards}.",
    "swaps": "{seat:seat} cambia {gives:card} por {takes:card}.",
    "plays": "{seat:seat} juega {card:card}.",
    "spends": "{seat:seat} gasta un triunfo alto, {card:card}, {stake:on_table}.",
    "we_draw_last": "{seat:seat} juega {card:card}, y {side_draws} el triunfo de muestra, {face_up:card}.",
    "they_draw_last": "{seat:seat} juega {card:card}, y {they_draw} el triunfo de muestra, {face_up:card}.",
    "takes": "{seat:seat} se lleva la baza con {card:card}: {won:points}.",
    "we_take": "{seat:seat} juega {card:card}, y {side_takes} la baza: {won:points}.",
    "they_take": "{seat:seat} juega {card:card}, y los rivales se llevan la baza: {won:points}.",
    "must_lead": "{seat:seat} gana una baza pobre con {card:card}, y tiene que salir.",
    "leaves_lead": "{seat:seat} juega {card:card}, y te deja una baza pobre y la salida.",
    "offers": "{seat:seat} juega {card:card}: hay {stake:points} en la mesa, y puedes llevártelos.",
    "blocks": "{seat:seat} juega {card:card}: hay {stake:points} en la mesa, y no puedes llevártelos.",
    "covers": "{seat:seat} va ganando la baza con {card:card}, y cierras tú.",
    "is_ahead": "{seat:seat} juega {card:card}, por ahora la mejor carta.",
    "loses_to": "{seat:seat} juega {card:card}, que pierde contra {top:card}.",
    "last_draw_open": "{seat:seat} juega {card:card}, y {face_up:card} es para quien pierda esta baza.",
    "beatable": "{seat:seat} juega {card:card}, que puedes matar sin triunfo.",
    "needs_trump": "{seat:seat} juega {card:card}, que solo puedes matar con un triunfo.",
    "unbeatable": "{seat:seat} juega {card:card}, que no puedes matar.",
}

_TERMINAL = {
    "subjects_2": "Tú,El rival",
    "subjects_4": "Tú,Este,Tu compañero,Oeste",
    "won": "Mano {number}: ganada {ours}-{theirs}",
    "drawn": "Mano {number}: empate {ours}-{theirs}",
    "lost": "Mano {number}: perdida {ours}-{theirs}",
    "unfinished": "Mano {number}: sin terminar, {ours}-{theirs}",
    "trump": "Triunfo",
    "columns": "Baza,Jugada,Probabilidad de ganar",
    "trick": "Baza {number}",
    "mistake": "error: {cost:change}",
    "mistakes": "Las jugadas que más costaron",
    "no_mistake": "Ningún error claro.",
    "you_did_play": "jugaste {card:card}",
    "you_did_swap": "cambiaste el {rank}",
    "expert_would_play": "el Experto jugaría {card:card}",
    "expert_would_swap": "el Experto cambiaría el {rank}",
    "swap": "cambio del {rank}",
    "swing": "del {before:percent} al {after:percent}, por {cause:phrase}.",
    "swings": "Dónde dio un vuelco la mano",
    "cause_you": "tu jugada",
    "cause_partner": "la jugada de tu compañero",
    "cause_opponent": "la jugada de un rival",
    "cause_draw": "la carta robada",
    "stock": "   mazo {cards}, de muestra {face_up:card}",
    "you_swap": "Cambias {gives:card} por {takes:card}",
    "you_put": "Juegas {card:card}",
    "puts": "{seat:seat} juega {card:card}",
    "keeping": ", en la mano {cards}",
    "you_score": "Te llevas {won:points}",
    "scores": "{seat:seat} se lleva {won:points}",
    "subjects_5": "Tú,Este,Noreste,Noroeste,Oeste",
    "pass": "paso",
    "bid": "pido {rank}",
    "bid_target": "dos a {target}",
    "call": "llamo a",
    "auction": "Subasta",
    "scored": "Mano {number}: {result} puntos de partida",
    "thrown_in": "Mano {number}: todos pasan",
    "unscored": "Mano {number}: sin terminar",
    "contract": "Llama: {caller:seat}, con {card:card} a {target} puntos. Socio: {holder:seat}.",
    "costs": "Las jugadas más caras, con los puntos de partida esperados",
    "expert": "Experto",
    "guesses": "A quién habría tomado el Experto por el socio, con tus cartas",
}

PHRASES = _WORDS | REASONS | NEWS | _TERMINAL
