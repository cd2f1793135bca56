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


_SUITS = {
    FRENCH: _numbered(
        "d ♦ ♢ diamonds quadri", "h ♥ ♡ hearts cuori", "c ♣ ♧ clubs fiori", "s ♠ ♤ spades picche"
    ),
    ITALIAN: _numbered("denari ori oro coins", "coppe cups", "bastoni batons", "spade swords"),
    SPANISH: _numbered("oros oro", "copas copa", "bastos basto", "espadas espada"),
}
_NUMBERS = _numbered(
    *("", "1 one uno", "2 two due dos", "3 three tre tres", "4 four quattro cuatro", "5 five cinque cinco"),
    *("6 six sei seis", "7 seven sette siete", "8 eight otto ocho", "9 nine nove nueve"),
    *("10 ten dieci diez", "11 once", "12 doce"),
)
# Each pack's ranks by their number, from 1. A dash is a number that a 40-card pack skips.
_BY_NUMBER = {FRENCH: "A234567-----", ITALIAN: "A234567JQK--", SPANISH: "A234567--JQK"}
_ANY_PACK = _ranks(A="a ace asso", J="j jack knave fante", Q="q queen knight cavallo regina", K="k king re")
# In the southern packs the knave is drawn as a woman, and called the donna.
_LATIN = _ANY_PACK | _ranks(A="as", J="donna sota", Q="caballo", K="rey")
_BY_NAME = {FRENCH: _ANY_PACK | _ranks(Q="donna"), ITALIAN: _LATIN, SPANISH: _LATIN}
_NO_SUCH_NUMBER = {
    FRENCH: "French suits go from 7 to J, Q and K; for an Italian pack's 8 to 10, write as in '8 di coppe'",
    ITALIAN: "Italian suits end at 8, 9 and 10, which are fante, cavallo and re",
    SPANISH: "Spanish suits go from 7 to 10, 11 and 12, which are sota, caballo and rey",
}

_RANK = f"({'|'.join([*_NUMBERS, *_LATIN])})"
_SUIT = f"({'|'.join(name for names in _SUITS.values() for name in names)})"
_CARD = re.compile(f"{_RANK}(di|d'|d’|de|of|){_SUIT}")
_SPOKEN = "(?:bid|call|chiamo)(?:il|la|l'|l’|the|)"
_BID_OR_CALL = re.compile(f"{_SPOKEN}(?:{_RANK}|{_SUIT})")
_TARGET = re.compile(f"(?:{_SPOKEN})?{_RANK}(?:at|a)([0-9]{{2,3}})")
_WITH_ANOTHER_LETTER = re.compile(r"([0-9]{1,2}|[ajqk])[a-z]")
# What comes along unseen with pasted text: emoji selectors, a zero-width space, a byte-order mark.
_INVISIBLE = str.maketrans("", "", "\ufe0e\ufe0f\u200b\ufeff")


def standard_text(typed: str) -> str:
    """An action's own text, such as "AS" or "x2", from any of its names."""
    text = "".join(unicodedata.normalize("NFKC", typed).translate(_INVISIBLE).lower().split())
    if text in ("x2", "x7"):
        return text
    if text.rstrip(".!") in ("pass", "passo"):
        return "pass"
    if re.match(_SPOKEN, text) or _TARGET.fullmatch(text):
        return _auction_text(typed, text)
    reason = "write a rank (A 2 3 4 5 6 7 J Q K) and a suit (D H C S), as in 'AS' or 'asso di spade'"
    if found := _CARD.fullmatch(text):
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


def _auction_text(typed: str, text: str) -> str:
    reason = "bid a rank alone, as in 'bid K' or 'bid 2 at 65', and call a suit alone, as in 'call H'"
    if found := _TARGET.fullmatch(text):
        target = int(found[2])
        if _NUMBERS.get(found[1]) == 2 and 61 <= target <= 120:
            return "bid 2" if target == 61 else f"bid 2 at {target}"
        reason = "only the 2 is bid with a target, which goes from 62 to 120"
    elif found := _BID_OR_CALL.fullmatch(text):
        rank, suit = found.groups()
        if suit:
            return "call " + "DHCS"[_SUITS[_packs("", suit)[0]][suit]]
        if len(letters := {_rank_letter(rank, pack) for pack in _SUITS} - {"-"}) == 1:
            return f"bid {letters.pop()}"
        reason = "the packs differ on that rank, so write J, Q or K"
    raise BriscolaError(f"{shown(typed)} is not a bid or a call: {reason}")


def _packs(link: str, suit: str) -> list[str]:
    """Those that have a suit of this name. Only "oro" is in two, and then "di" or "de" decides."""
    packs = [pack for pack, names in _SUITS.items() if suit in names]
    if len(packs) > 1 and link.startswith("d"):
        return [SPANISH if link == "de" else ITALIAN]
    return packs


def _rank_letter(name: str, pack: str) -> str:
    return _BY_NUMBER[pack][_NUMBERS[name] - 1] if name in _NUMBERS else _BY_NAME[pack].get(name, "-")
