"""The moves that a text names, chosen or not. Each becomes one character, which patterns can look for."""

import re

from briscola_env.formats.errors import BriscolaError
from briscola_env.game.answers.markup import FINAL
from briscola_env.game.card_names import RANK_NAMES, SUIT_NAMES, folded
from briscola_env.game.cards import ACTION_TEXTS, EXCHANGE_SEVEN, EXCHANGE_TWO, SUITS, parse_action
from briscola_env.game.view import View

MOVE = "[\ue000-\ue0ff]"
UNCLEAR = 0xFF
"""In the place of an action, for a name that fits no move, or several."""
_FIRST_MARK = 0xE000

_RANK = f"(?:{'|'.join(RANK_NAMES)})"
_SURE_RANK = "(?:[2-7jqk]|ace|king|queen|jack)"  # unlike "a" in "a spade"
_SUIT = f"(?:{'|'.join(name for name in SUIT_NAMES if len(name) > 1)})"
_CARD = (
    rf"(?:(?:{_RANK} (?:of |di |de |d')|{_SURE_RANK} ){_SUIT}\b|(?:1[0-2]|[1-9jqk])[dhcs]\b"
    rf"|{_RANK} ?[♦♢♥♡♣♧♠♤]|{_RANK} (?:of trumps?|di briscola)\b|trump {_SURE_RANK}\b(?! of))"
)
_BID = (
    "(?:(?:bid|bidding|call|calling|chiamo|pido|llamo)(?::| is)? ){1,2}"
    "(?:(?:on )?(?:the|an?|il|la|el|al) |l')?"
)
_AT = r"(?:[\s,(]*(?:at|a|@|for|con|with)|[\s,.(]*(?:with )?(?:a |the )?target(?: of| is|:)?|[ (]+)\s*"
_KINDS = {
    "exchange": (
        rf"(?:exchange|swap|trade)\b(?: (?:the |my )?(?P<given>{_CARD}|(?:2|7|two|seven)\b))?"
        rf"(?: (?:for|with) (?:the )?(?:face.up )?(?:{_CARD}|card\b))?"
    ),
    "raise": rf"(?:{_BID}(?:2|two|due|dos){_AT}|2 at )(?P<target>\d{{2,3}})\b(?: points| punti| puntos)?",
    "bid": rf"{_BID}(?!(?:a|as|one|once) \w)(?P<named>{_RANK}|{_SUIT}|[dhcs])\b(?: at 61\b)?",
    "card": _CARD,
    "word": r"(?:x[27]|pass|passo|paso)\b",
}
_MENTION = re.compile(rf"\b(?:{'|'.join(f'(?P<{kind}>{own})' for kind, own in _KINDS.items())})(?!'|-[a-z])")
# "Ah", "the king" or "hearts" is a move only where it ends a line, and stands where a move is expected.
_SHORT = re.compile(
    rf"(?m)(?P<cue>(?:[:{FINAL}]|\bis|\bplay|\bchoose) |\A(?=.*\Z))"
    rf"(?P<name>a[dhcs]|(?:the |my ){_RANK}|(?!\d){_RANK}|{_SUIT}|[dhcs])(?=[.!]?$)"
)
# Words just after a mention by which it may be part of another move.
_A_TARGET = re.compile(r"[^.\n]*\b(?:6[2-9]|[7-9]\d|1[0-2]\d|\w+ty|hundred)\b|\s*at\b")
_AN_EXCHANGE = re.compile(r"[^.\n]*\b(?:exchang|swap|trad|face.up)")
_LOOKS_AHEAD = 100


def marked(text: str, view: View) -> str:
    """The text in lower case, with a character of `MOVE` for each name of a move."""
    # Only their capitals tell these from "as", "ah" and "a".
    text = re.sub(r"\bA([DHCS])\b", r"1\1", text)
    text = re.sub(r"(?i:\b(bid|call):?) A\b", r"\1 ace", text)
    text = _MENTION.sub(lambda found: _mark(_named(found, view)), folded(text))
    text = _SHORT.sub(lambda found: found["cue"] + _mark(_named_in_short(found["name"], view)), text)
    text = re.sub(rf"({FINAL} +({MOVE}))[ ,:=-]*{FINAL} +\2", r"\1", text)
    return re.sub(rf"({MOVE})(?:[ ,:=-]*(?:the )?\1|( ?\()(?:the )?\1)+", _said_once, text)


def action_of(mark: str) -> int:
    return ord(mark) - _FIRST_MARK


def _mark(action: int) -> str:
    return chr(_FIRST_MARK + action)


def _said_once(repeated: re.Match[str]) -> str:
    """As in "AS (ace of spades)"."""
    return repeated[1] + (repeated[2] or "")


def _named(found: re.Match[str], view: View) -> int:
    after = found.string[found.end() : found.end() + _LOOKS_AHEAD]
    if found["exchange"]:
        return _exchange(found["given"], view)
    if found["raise"]:
        return _parsed(f"bid 2 at {found['target']}")
    if found["bid"]:
        return UNCLEAR if _A_TARGET.match(after) else _parsed(f"bid {found['named']}")
    if found["word"]:
        return _parsed(found[0])
    card = _card(found[0], view)
    return UNCLEAR if card in _exchanges(view) and _AN_EXCHANGE.match(after) else card


def _named_in_short(name: str, view: View) -> int:
    word = name.split()[-1]
    fits = {_parsed(word), _parsed(f"bid {word}"), *(_parsed(f"{word} {suit}") for suit in SUITS)}
    if word == "as":  # also the Spanish for an ace
        fits = {_parsed(word)}
    return _only(fits.intersection(view.legal_actions))


def _card(name: str, view: View) -> int:
    rank, trumps = re.subn(r"^trump | of trumps?$| di briscola$", "", name)
    if not trumps:
        return _parsed(name)
    return UNCLEAR if view.trump is None else _parsed(f"{rank} {SUITS[view.trump]}")


def _exchanges(view: View) -> dict[int, int]:
    """Those that are legal, by the card that each gives."""
    legal = (action for action in view.legal_actions if action in (EXCHANGE_TWO, EXCHANGE_SEVEN))
    return {_card(f"trump {ACTION_TEXTS[action][1]}", view): action for action in legal}


def _exchange(given: str | None, view: View) -> int:
    exchanges = _exchanges(view)
    if given is None:
        return _only(set(exchanges.values()))
    return exchanges.get(_card(f"trump {given}" if given in RANK_NAMES else given, view), UNCLEAR)


def _only(actions: set[int]) -> int:
    return actions.pop() if len(actions) == 1 else UNCLEAR


def _parsed(name: str) -> int:
    try:
        return parse_action(name)
    except BriscolaError:
        return UNCLEAR
