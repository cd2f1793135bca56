"""Cards and bids as people write them. The suit's name tells the pack, and each pack numbers its ranks."""

import re
import unicodedata

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import shown

FRENCH, ITALIAN, SPANISH = "French", "Italian", "Spanish"


def _numbered(*groups: str) -> dict[str, int]:
    return {name: number for number, group in enumerate(groups) for name in group.split()}


def _ranks(**names_by_letter: str) -> dict[str, str]:
    return {name: letter for letter, names in names_by_letter.items() for name in names.split()}


# The Italian and the Spanish pack have the same suits, so these names do not tell which is meant.
_EITHER_LATIN = _numbered("coins coin oro", "cups cup", "batons baton baston", "swords sword")
_SUITS = {
    FRENCH: _numbered(
        "d ♦ ♢ diamonds diamond quadri diamantes",
        "h ♥ ♡ hearts heart cuori corazones",
        "c ♣ ♧ clubs club fiori treboles",
        "s ♠ ♤ spades picche picas",
    ),
    ITALIAN: _EITHER_LATIN
    | _numbered("denari denaro danari ori", "coppe coppa cope", "bastoni bastone", "spade spada"),
    SPANISH: _EITHER_LATIN | _numbered("oros", "copas copa", "bastos basto bastones", "espadas espada"),
}
_NUMBERS = _numbered(
    *("", "1 one uno", "2 two due dos", "3 three tre tres", "4 four quattro cuatro", "5 five cinque cinco"),
    *("6 six sei seis", "7 seven sette siete", "8 eight otto ocho", "9 nine nove nueve"),
    *("10 ten dieci diez", "11 once", "12 doce"),
)
# Each pack's ranks by their number, from 1. A dash is a number that a 40-card pack skips.
_BY_NUMBER = {FRENCH: "A234567-----", ITALIAN: "A234567JQK--", SPANISH: "A234567--JQK"}
_ANY_PACK = _ranks(
    A="a ace asso as", J="j jack knave fante jota", Q="q queen knight cavallo regina reina", K="k king re rey"
)
# In the southern packs the knave is drawn as a woman, and called the donna.
_LATIN = _ANY_PACK | _ranks(J="donna sota", Q="caballo")
_BY_NAME = {FRENCH: _ANY_PACK | _ranks(Q="donna"), ITALIAN: _LATIN, SPANISH: _LATIN}
_NO_SUCH_NUMBER = {
    FRENCH: "French suits go from 7 to J, Q and K; for an Italian pack's 8 to 10, write as in '8 di coppe'",
    ITALIAN: "Italian suits end at 8, 9 and 10, which are fante, cavallo and re",
    SPANISH: "Spanish suits go from 7 to 10, 11 and 12, which are sota, caballo and rey",
}

RANK_NAMES = (*_NUMBERS, *_LATIN)
SUIT_NAMES = tuple(dict.fromkeys(name for names in _SUITS.values() for name in names))

_RANK, _SUIT = f"({'|'.join(RANK_NAMES)})", f"({'|'.join(SUIT_NAMES)})"
_THE = "(?:the|il|la|l'|el|al|)"
_CARD = re.compile(f"{_THE}{_RANK}(di|d'|de|of|){_SUIT}")
_SPOKEN = f"(?:bid|call|chiamo|pido|llamo){_THE}"
_BID_OR_CALL = re.compile(f"{_SPOKEN}(?:{_RANK}|{_SUIT})")
_TARGET = re.compile(f"(?:{_SPOKEN}|{_THE}){_RANK}(?:at|a|con)([0-9]{{2,3}})(?:points|punti|puntos|)")
_ANY_OF_A_SUIT = re.compile("(a|one)(diamond|heart|club|spade|coin|cup|baton|sword)")
_WITH_ANOTHER_LETTER = re.compile(r"([0-9]{1,2}|[ajqk])[a-z]")
# Accents, and what comes unseen with pasted text: emoji selectors, a zero-width space, a byte-order mark.
_PLAIN = str.maketrans("áàéèíìóòúù’", "aaeeiioouu'", "\ufe0e\ufe0f\u200b\ufeff")


def folded(typed: str) -> str:
    """In lower case, and without what makes no difference to a name."""
    return unicodedata.normalize("NFKC", typed).lower().translate(_PLAIN)


def standard_text(typed: str) -> str:
    """An action's own text, such as "AS" or "x2", from any of its names."""
    words = folded(typed).strip().strip(".!¡").split()
    text = "".join(words)
    if text in ("x2", "x7"):
        return text
    if text in ("pass", "passo", "paso"):
        return "pass"
    if re.match(_SPOKEN, text) or _TARGET.fullmatch(text):
        return _auction_text(typed, words)
    reason = "write a rank (A 2 3 4 5 6 7 J Q K) and a suit (D H C S), as in 'AS' or 'asso di spade'"
    found = None if _ANY_OF_A_SUIT.fullmatch(text) else _CARD.fullmatch(text)
    if found and not _ends_a_word(found[3], words):
        rank, link, suit = found.groups()
        packs = _packs(link, suit)
        letters = {_rank_letter(rank, pack) for pack in packs} - {"-"}
        if len(letters) == 1:
            return letters.pop() + "DHCS"[_SUITS[packs[0]][suit]]
        if letters:
            raise BriscolaError(
                f"{shown(typed)} is ambiguous: 10 is the re in an Italian pack, and the sota in a Spanish "
                "one. Write '10 di denari' or '10 de oros'"
            )
        if rank in _NUMBERS:
            reason = _NO_SUCH_NUMBER[packs[0]]
    elif _WITH_ANOTHER_LETTER.fullmatch(text):
        reason = "the letters are the French suits', so D is denari, H coppe, C bastoni (clubs) and S spade"
    raise BriscolaError(f"{shown(typed)} is not a card: {reason}")


def _auction_text(typed: str, words: list[str]) -> str:
    text = "".join(words)
    reason = "bid a rank alone, as in 'bid K' or 'bid 2 at 65', and call a suit alone, as in 'call H'"
    if found := _TARGET.fullmatch(text):
        target = int(found[2])
        if _NUMBERS.get(found[1]) == 2 and 61 <= target <= 120:
            return "bid 2" if target == 61 else f"bid 2 at {target}"
        reason = "only the 2 is bid with a target, which goes from 62 to 120"
    elif (found := _BID_OR_CALL.fullmatch(text)) and not _ends_a_word(found[2], words):
        rank, suit = found.groups()
        if suit:
            return "call " + "DHCS"[_SUITS[_packs("", suit)[0]][suit]]
        if len(letters := {_rank_letter(rank, pack) for pack in _SUITS} - {"-"}) == 1:
            return f"bid {letters.pop()}"
        reason = "the packs differ on that rank, so write J, Q or K"
    raise BriscolaError(f"{shown(typed)} is not a bid or a call: {reason}")


def _ends_a_word(suit: str | None, words: list[str]) -> bool:
    """Whether what looks like a suit's letter is only the last of a word, as in "tres", "kings" or "bids"."""
    return suit in ("d", "h", "c", "s") and len(words[-1]) > 2 and words[-1].isalpha()


def _packs(link: str, suit: str) -> list[str]:
    """Those that have a suit of this name. Between two, "di" or "de" decides."""
    packs = [pack for pack, names in _SUITS.items() if suit in names]
    if len(packs) > 1 and link.startswith("d"):
        return [SPANISH if link == "de" else ITALIAN]
    return packs


def _rank_letter(name: str, pack: str) -> str:
    return _BY_NUMBER[pack][_NUMBERS[name] - 1] if name in _NUMBERS else _BY_NAME[pack].get(name, "-")
