"""An answer without its thoughts and its markup. Every way of marking a final answer becomes `FINAL`."""

import json
import re

FINAL = "\ue100"
ITEM = "•"
"""It begins an item of a list."""

_OURS = re.compile("[\ue000-\ue100]")
_THOUGHT = "(?:think|thinking|thoughts?|reasoning|analysis|scratchpad)"
_OPENS = rf"<{_THOUGHT}>|\[think\]|<\|begin_of_thought\|>|<\|channel\|>analysis"
_CLOSES = rf"</{_THOUGHT}>|\[/think\]|<\|end_of_thought\|>|<\|channel\|>final"

# The keys of a JSON answer, in the order in which their values make a phrase: "bid", "2", 70.
_KEYS = (
    *("final_answer", "answer", "final", "action", "move", "best_move", "choice", "decision", "play", "card"),
    *("bid", "call", "rank", "suit", "target", "arguments"),  # the last is a tool call's
)
_AN_OBJECT = re.compile(r'\{\s*"')

_TAGGED = re.compile(r"<(final_answer|final|answer|move|action|card)>((?:[^<]|</?\w>)*)</\1>", re.IGNORECASE)
_BOXED = re.compile(r"\\(?:boxed|fbox)\s*\{([^{}]*)\}")
_LABEL = re.compile(
    r"(?:final[ _](?:answer|move|choice|decision)|risposta finale|respuesta final)"
    r"(?: \([\w ]*\))? *(?:(?:is|would be|will be)\b|[:=\n-]|(?=(?-i:[AJQK2-7][DHCS])\b))[\s:]*",
    re.IGNORECASE,
)
_LATEX = [
    (r"\\(?:text|math|operator)[a-z]*\s*\{([^{}]*)\}", r"\1"),
    (r"\\diamond(?:suit)?", "♦"),
    (r"\\heartsuit", "♥"),
    (r"\\clubsuit", "♣"),
    (r"\\spadesuit", "♠"),
    (r"\\times *", "x"),
    (r"\\[ ,;()\[\]]", " "),
]
_DECORATION = [
    (r"~~[^~\n]*~~|<(s|del)>[^<]*</\1>", " "),  # struck out
    (r"<\|\w*\|>|</?(?:b|i|u|em|strong|code)>|```[a-z]*\n", " "),
    (r"<br ?/?>|</?p>|\r\n?", "\n"),
    (r"(?m)^[ \t]*(?:[-*+•]|\d+[.)])[ \t]+", f"{ITEM} "),
    (r"\be\.g\.", "for example"),
    (r"->|=>|[→⇒–—]", " - "),
    (r"(?<![^\W_])['’]|['’](?![^\W_])|[*`]", ""),
    (r'[_#$"“”«»<>\[\]{}\\]', " "),
    (r"[^\S\n]+", " "),
    (r" (?=[.,:;!?)\n])|(?<=[\n(]) ", ""),
]


def plain(answer: str) -> str:
    """Empty if it was cut off in a thought, or in JSON."""
    text = _without_json(_without_thoughts(_OURS.sub(" ", answer)))
    text = _replaced(text, _LATEX)
    for pattern in (_TAGGED, _BOXED):
        text = pattern.sub(lambda found: _as_final(found.groups()[-1], found.string, found.end()), text)
    return _LABEL.sub(f"{FINAL} ", _replaced(text, _DECORATION)).strip()


def _replaced(text: str, replacements: list[tuple[str, str]]) -> str:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text)
    return text


def _without_thoughts(text: str) -> str:
    # A chat template may open the thought, so that the answer only closes it.
    *thoughts, said = re.split(_CLOSES, text, flags=re.IGNORECASE)
    if re.search(_OPENS, said, re.IGNORECASE):
        return ""
    opened = (re.split(_OPENS, thought, maxsplit=1, flags=re.IGNORECASE) for thought in thoughts)
    return "\n".join([*(parts[0] for parts in opened if len(parts) > 1), said])


def _without_json(text: str) -> str:
    parts, at = [], 0
    while found := _AN_OBJECT.search(text, at):
        try:
            fields, end = json.JSONDecoder(strict=False).raw_decode(text, found.start())
        except (ValueError, RecursionError):
            return ""
        parts += [text[at : found.start()], _as_final(_phrase(fields), text, end)]
        at = end
    return "".join([*parts, text[at:]])


def _phrase(fields: dict[str, object]) -> str:
    """What an object says of the move. Its other keys, such as its reasons, say nothing."""
    known = {"_".join(key.lower().split()): value for key, value in fields.items()}
    words = []
    for key in _KEYS:
        if isinstance(value := known.get(key), dict):
            words.append(_phrase(value) if key in ("action", "move", "arguments") else "")
        elif value is not None:
            words.append(f"{key} {value}" if key in ("bid", "call", "target") else str(value))
    return " ".join(words)


def _as_final(content: str, text: str, end: int) -> str:
    goes_on = re.compile(r"[`*$ ]*(?:[a-z?]|,)").match(text, end)  # as in "is wrong", or "or"
    return f" {FINAL} {' '.join(content.split())}" + (" " if goes_on else "\n")
