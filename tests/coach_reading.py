"""Reads the coach's sentences into claims, word by word. It knows nothing of the package.

Each claim has its wording in English, Italian and Spanish. In it `#` is a number of points and `@` a card.
A clause may have one card and one seat besides, which its claims are about, and words that claim nothing.
"""

import re
from functools import cache
from typing import NamedTuple

LANGUAGES = ("en", "it", "es")
TO_EN, TO_IT, TO_ES = "to the opponents?", "(?:all’avversario|agli avversari)", "(?:al rival|a los rivales)"

# Where one wording holds another, the longer stands first.
WORDINGS = {
    "swap_gets": (
        "the swap turns @ into @, and you still lead",
        "con lo scambio dai @, prendi @ e sei ancora di mano",
        "con el cambio das @, te llevas @ y sigues saliendo tú",
    ),
    "leaves_face_up": (
        "leaves that briscola under the stock",
        "lasci quella briscola sotto il mazzo",
        "dejas ese triunfo bajo el mazo",
    ),
    "wins_hand": ("wins the hand, with #", "la mano è vinta, con #", "la mano está ganada, con #"),
    "stays_at": ("leaves you with #", "si resta a #", "la cuenta se queda en #"),
    "loses_hand": (
        f"gives the hand {TO_EN}, with #",
        f"la mano va {TO_IT}, con #",
        f"entregas la mano {TO_ES}, con #",
    ),
    "hand_open": ("keeps you in it", "resti in gioco", "sigues en juego"),
    "no_stock": (
        "with no stock left the ending can be counted",
        "a mazzo finito il finale si conta",
        "sin mazo, el final se puede contar",
    ),
    "countable": ("the rest can be counted", "il resto si conta", "el resto se puede contar"),
    "wins_cases": (
        r"makes sure of (6[01]) in (\d) of the (\d) possible cases",
        r"arrivi di sicuro a (6[01]) in (\d) dei (\d) casi possibili",
        r"llegas seguro a (6[01]) en (\d) de los (\d) casos posibles",
    ),
    "wins_fewer_cases": (
        r"does so in (\d) of (\d)",
        r"ci arrivi in (\d) su (\d)",
        r"lo logras en (\d) de (\d)",
    ),
    "saw_partners": (
        "after the last draw you see your partner’s cards: @, @ and @",
        "dopo l’ultima pescata vedi le carte del compagno: @, @ e @",
        "tras el último robo ves las cartas de tu compañero: @, @ y @",
    ),
    "opponent_holds": (
        "so the opponent holds @, @ and @",
        "quindi l’avversario ha @, @ e @",
        "así que el rival tiene @, @ y @",
    ),
    "we_drew_face_up": (
        "(?:you draw|your side draws) the face-up briscola, @",
        "(?:peschi tu|pescate voi) la briscola scoperta, @",
        "(?:robas tú|robáis vosotros) el triunfo de muestra, @",
    ),
    "they_drew_face_up": (
        "(?:draws|the opponents draw) the face-up briscola, @",
        "(?:pesca|gli avversari pescano) la briscola scoperta, @",
        "(?:roba|los rivales roban) el triunfo de muestra, @",
    ),
    "we_took": (
        "(?:you take|your side takes) the trick: #",
        "(?:prendi tu|prendete voi): #",
        "(?:te llevas|os lleváis) la baza: #",
    ),
    "they_took": (
        "the opponents take the trick: #",
        "prendono gli avversari: #",
        "los rivales se llevan la baza: #",
    ),
    "has_to_lead": (
        "takes a poor trick with @, and has to lead",
        "fa una presa povera con @, e deve uscire",
        "gana una baza pobre con @, y tiene que salir",
    ),
    "you_have_to_lead": (
        "leaves you a poor trick and the lead",
        "ti lascia una presa povera e l’uscita",
        "te deja una baza pobre y la salida",
    ),
    "best_so_far": ("the best card so far", "finora la carta migliore", "por ahora la mejor carta"),
    "beat_plainly": (
        "which you can beat without a briscola",
        "che puoi superare senza briscola",
        "que puedes matar sin triunfo",
    ),
    "beat_by_trump": (
        "which you can beat only with a briscola",
        "che puoi superare solo con una briscola",
        "que solo puedes matar con un triunfo",
    ),
    "loses_to": ("which loses to @", "che perde contro @", "que pierde contra @"),
    "loser_gets": (
        "@ goes to whoever loses this trick",
        "@ va a chi perde questa presa",
        "@ es para quien pierda esta baza",
    ),
    "cannot_beat": ("which you cannot beat", "che non puoi superare", "que no puedes matar"),
    "ensures_only": (r"makes sure of only (\d+)", r"te ne assicuri solo (\d+)", r"te aseguras solo (\d+)"),
    "ensures": ("makes sure of # in all", "ti assicuri # in tutto", "te aseguras # en total"),
    "loser_draws": (
        "(?:whoever|the side that) loses this trick draws @",
        "(?:chi|la coppia che) perde questa presa pesca @",
        "(?:quien|la pareja que) pierde esta baza roba @",
    ),
    "easier_to_lose": (
        "makes the trick easier to lose",
        "è più facile perdere la presa",
        "es más fácil perder la baza",
    ),
    "baits": ("offers # as bait", "offri # come esca", "ofreces # de cebo"),
    "leads_next": (
        "you (?:lead next|must lead)(?! or)",
        "poi (?:esci|devi uscire) tu",
        "luego (?:sales tú|te toca salir)",
    ),
    "leads": ("leading", "uscendo", "al salir"),
    "empty_table": ("with nothing on the table to win", "a tavolo vuoto", "sin nada en la mesa"),
    "spends_trump": ("spends a briscola", "spendi una briscola", "gastas un triunfo"),
    "spends_only": ("spends your only briscola", "spendi la tua unica briscola", "gastas tu único triunfo"),
    "spends_last_high": (
        "spends your last high briscola",
        "spendi la tua ultima briscola alta",
        "gastas tu último triunfo alto",
    ),
    "spends_stronger": (
        "spends the stronger briscola",
        "spendi la briscola più alta delle due",
        "gastas el triunfo más alto de los dos",
    ),
    "saves_liscio": (
        "saves it for when you must lead or let a trick go",
        "lo tieni per quando dovrai uscire o lasciare una presa",
        "la guardas para cuando tengas que salir o ceder una baza",
    ),
    "saves_trump": ("saves it", "la risparmi", "lo guardas"),
    "only_liscio": ("is your only liscio", "è il tuo unico liscio", "es tu única carta blanca"),
    "needless": ("needlessly", "senza bisogno", "sin necesidad"),
    "partner_winning": (
        "your partner is winning with @",
        "il compagno sta prendendo con @",
        "tu compañero va ganando con @",
    ),
    "opponent_winning": (
        "an opponent is winning with @",
        "un avversario sta prendendo con @",
        "un rival va ganando con @",
    ),
    "needs_higher_trump": (
        "only a higher briscola beats",
        "serve una briscola più alta per superare",
        "hace falta un triunfo más alto para matar",
    ),
    "unbeatable": ("nothing still out beats", "nessuna carta ancora fuori supera", "no queda carta que mate"),
    "stays_under": ("(?:stays under|does not beat) @", "non superi @", "no matas @"),
    "beats": ("beats @", "superi @", "matas @"),
    "they_stay_in_front": (
        "leaves the opponents in front",
        "restano sopra gli avversari",
        "siguen ganando los rivales",
    ),
    "at_stake": ("with # at stake", "con # in palio", "con # en juego"),
    "cannot_take": (
        "you cannot take the # on the table",
        "in tavola ci sono #, e non puoi prenderli",
        "hay # en la mesa, y no puedes llevártelos",
    ),
    "can_take": (
        "you can take the # on the table",
        "in tavola ci sono #, e puoi prenderli",
        "hay # en la mesa, y puedes llevártelos",
    ),
    "on_table": (
        "with # on the table",
        "(?:con #|(senza) punti) in tavola",
        "(?:con #|(sin) puntos) en la mesa",
    ),
    "took_trick": (
        "takes? the trick with @: #",
        "prend[ie] con @: #",
        "(?:te llevas|se lleva) la baza con @: #",
    ),
    "takes_points": ("takes the trick, with #", "fai la presa, da #", "te llevas la baza, de #"),
    "takes": ("takes the trick", "fai la presa", "te llevas la baza"),
    "yields_points": (
        f"leaves it {TO_EN}, with #",
        f"la lasci {TO_IT}, con #",
        f"se la dejas {TO_ES}, con #",
    ),
    "yields": ("lets the trick go", "lasci la presa", "cedes la baza"),
    "they_lead": (f"leaves the lead {TO_EN}", f"lasci l’uscita {TO_IT}", f"cedes la salida {TO_ES}"),
    "partner_leads": (
        "leaves the lead to your partner",
        "lasci l’uscita al compagno",
        "cedes la salida a tu compañero",
    ),
    "lost_either_way": (
        f"either way the trick goes {TO_EN}",
        f"la presa va comunque {TO_IT}",
        f"la baza va {TO_ES} de todos modos",
    ),
    "gives_away": ("gives away (?:#|(none))", "regali #|non regali (nulla)", "regalas #|no regalas (nada)"),
    "they_can_take": (
        "on a trick that the opponents? can still take",
        "su una presa che (?:l’avversario può|gli avversari possono) ancora fare",
        "en una baza que (?:el rival aún puede|los rivales aún pueden) ganar",
    ),
    "banks": (
        "banks # on a trick that is sure to be yours",
        "incassi # su una presa sicura",
        "cobras # en una baza segura",
    ),
    "adds": (
        "(?:adds|puts) #|adds (none)",
        "(?:metti|carichi) #|(non) metti punti",
        "(?:pones|cargas) #|no pones (nada)",
    ),
    "covers": (
        "is winning the trick with @, and you play last",
        "sta prendendo con @, e l’ultima carta è la tua",
        "va ganando la baza con @, y cierras tú",
    ),
    "is_winning": ("is winning the trick for now", "per ora la presa è tua", "de momento la baza es tuya"),
    "partner_may_take": (
        "for your partner, who plays last and may take them",
        "per il compagno, che è ultimo di mano e potrebbe prenderli",
        "para tu compañero, que juega el último y quizá se los lleve",
    ),
    "invites": (
        "invites a carico of its suit, with (.+) still out",
        r"rischi lo strozzo \((.+) di quel seme (?:è|sono) ancora fuori\)",
        r"te pueden encartar una brisca \(faltan? por salir (.+) de ese palo\)",
    ),
    "fears_only": (
        "has one such carico to fear, (.+)",
        "tra i carichi, solo (.+) può strozzare",
        "de las briscas de su palo, solo (.+) puede matar",
    ),
    "fears_none": (
        "has no carico to fear in its suit",
        "nessun carico può strozzare",
        "ninguna brisca de su palo puede matar",
    ),
    "guards": ("guards the trick better", "difendi meglio la presa", "defiendes mejor la baza"),
    "takers": (
        r"(\d+|one|none|no) (?:cards? still out can win it|can$)",
        r"(?:possono vincerla|può vincerla|ce ne sono|ce n’è|non ce n’è|) ?(\d+|una|nessuna)"
        r"(?: cart[ae] ancora fuori(?: può vincerla)?|$)",
        r"(?:quedan|queda|no queda) (\d+|una|ninguna|(?=carta))"
        r"(?: ?cartas? que pued\w+ ganarla|$)",
    ),
    "drew_trump": ("draw a briscola,", "peschi una briscola,", "robas un triunfo,"),
    "drew_plain": (
        "draw @, which is no briscola",
        "peschi @, che non è briscola",
        "robas @, que no es triunfo",
    ),
    "drew_none": (
        "draw @, and hold no briscola",
        "peschi @, e non hai briscole",
        "robas @, y no tienes triunfos",
    ),
    "drew": ("draw @", "peschi @", "robas @"),
    "swapped": ("swaps @ for @", "scambia @ con @", "cambia @ por @"),
    "spent_high": ("spends a high briscola,", "spende una briscola alta,", "gasta un triunfo alto,"),
    "played": ("plays", "gioca", "juega"),
}
IDLE_WORDS = {
    "en": "and but as after also though when then you",
    "it": "con e ma perché dopo anche se quando",
    "es": "con y pero porque tras también aunque cuando",
}
ZEROS = "no", "none", "zero", "non", "nulla", "senza", "nessuna", "cero", "nada", "sin", "ninguna", ""
NUMBERS = {"one": 1, "una": 1} | dict.fromkeys(ZEROS, 0)
RANKS = {"ace": "A", "asso": "A", "as": "A", "three": "3", "tre": "3", "tres": "3"}
POINTS = r"(\d+|no|zero|cero) (?:points|punti|puntos)"
CARD, SEAT = r"\{(\w\w)\}", r"\{(\d)\}"


class Clause(NamedTuple):
    card: int | None
    seat: int | None
    claims: frozenset


def read(text, language):
    """A sentence's clauses. It fails on any word that it does not know."""
    return [_clause(part, language) for part in text.lower().removesuffix(".").split("; ")]


@cache
def _clause(text, language):
    claims, rest = set(), text
    for name, pattern in _patterns(language):
        if found := pattern.search(rest):
            claims.add((name, *(_value(group) for group in found.groups() if group is not None)))
            rest = rest[: found.start()] + "," + rest[found.end() :]
    cards, seats = re.findall(CARD, rest), re.findall(SEAT, rest)
    unread = set(re.findall(r"\w+", re.sub(r"\{\w+\}", "", rest))) - set(IDLE_WORDS[language].split())
    assert claims and not unread and len(cards) <= 1 and len(seats) <= 1, (text, rest)
    return Clause(_card(cards[0]) if cards else None, int(seats[0]) if seats else None, frozenset(claims))


@cache
def _patterns(language):
    wordings = ((name, texts[LANGUAGES.index(language)]) for name, texts in WORDINGS.items())
    return [
        (name, re.compile(text.replace("#", POINTS).replace("@", r"(\{\w\w\})"))) for name, text in wordings
    ]


def _value(text):
    if text.startswith("{"):
        return _card(text[1:-1])
    if text.isdigit():
        return int(text)
    if text in NUMBERS:
        return NUMBERS[text]
    return "".join(RANKS.get(word, "") for word in re.findall(r"\w+", text))


def _card(text):
    return "dhcs".index(text[1]) * 10 + "24567jqk3a".index(text[0])
