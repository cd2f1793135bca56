"""What the coach says, in each language, for the page and the terminal alike."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

from briscola_env.app.coach import english, italian, spanish

LANGUAGES = {"en": english.PHRASES, "it": italian.PHRASES, "es": spanish.PHRASES}
_SIDES = ("they_can", "to_them", "loser", "side_takes", "side_draws", "they_draw")


@dataclass(frozen=True)
class Sentence:
    kind: str
    facts: dict[str, Any]
    text: dict[str, str]
    """By language. `{AS}` stands for a card and `{2}` for a seat, which each reader names in its own way."""


def say(kind: str, players: int, **facts: Any) -> Sentence:
    return Sentence(
        kind, facts, {language: phrase(language, kind, players, **facts) for language in LANGUAGES}
    )


def phrase(language: str, kind: str, players: int, **facts: Any) -> str:
    phrases = _phrases_for(language, players)
    sides = {name: phrases.get(name) for name in _SIDES}  # Chiamata has none
    return _Writer(phrases).format(phrases[kind], **sides, **facts)


@cache
def _phrases_for(language: str, players: int) -> dict[str, str]:
    """A phrase whose name ends in `_2`, `_4` or `_5` is for that many players."""
    return {name.removesuffix(f"_{players}"): text for name, text in LANGUAGES[language].items()}


def fill(text: str, card: Callable[[str], str], seat: Callable[[int], str]) -> str:
    """A sentence's text with its cards and seats named. js/reasons.js does the same for the page."""
    return re.sub(r"\{(\w\w?)\}", lambda gap: card(gap[1]) if gap[1][1:] else seat(int(gap[1])), text)


def whole_percent(share: float) -> int:
    """A half goes up, as it does in the page."""
    return math.floor(share * 100 + 0.5)


def percent(share: float) -> str:
    return f"{whole_percent(share)}%"


class _Writer(Formatter):
    """Knows the format specs of the phrases."""

    def __init__(self, phrases: dict[str, str]) -> None:
        self._phrases = phrases

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "card" | "seat":
                return f"{{{value}}}"
            case "cards":
                return self._phrases["three_cards"].format(*(f"{{{card}}}" for card in value))
            case "points" | "adds" | "gives" | "on_table" | "takers" | "others":
                number = {0: "no_", 1: "one_"}.get(value, "")
                return self._phrases[number + format_spec].format(value)
            case "percent":
                return percent(value)
            case "change":
                sign = "-" if value < 0 else "+"
                return sign + percent(abs(value)) if whole_percent(abs(value)) else "0%"
            case "phrase":
                return self._phrases[value]
        return format(value, format_spec)
