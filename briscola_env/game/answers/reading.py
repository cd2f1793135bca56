"""Which move an answer chooses."""

import contextlib
import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import shown
from briscola_env.game.answers import phrases
from briscola_env.game.answers.markup import FINAL, ITEM, plain
from briscola_env.game.answers.mentions import MOVE, UNCLEAR, action_of, marked
from briscola_env.game.cards import parse_action
from briscola_env.game.view import View, as_view

_SENTENCES_END = re.compile(r"[.!\n]|(?<=\?)")  # a question keeps its mark
_REACH = 300  # the characters on each side of a move that can bear on it


class _Firmness(IntEnum):
    MENTIONED = 0  # "AS is too valuable"
    BARE = 1  # "AS."
    SAID = 2  # "I play AS."
    LABELLED = 3  # "Move: AS"
    FINAL = 4  # "Final answer: AS"


class _Choice(NamedTuple):
    action: int
    firmness: _Firmness


_NO_CHOICE = _Choice(UNCLEAR, _Firmness.MENTIONED)


class _Mention(NamedTuple):
    action: int
    before: str
    after: str
    """Both within its sentence."""
    up_to_next: str
    """All the words between it and the next mention."""
    in_first_sentence: bool
    in_last_sentence: bool


def read_answer(answer: str | None, view: View) -> int | None:
    """The legal action that an answer chooses, or None if it chooses none, or one cannot tell which.

    It reads a move alone, in words or in markup, and a final answer after reasoning. A move that is only
    mentioned is never taken, nor is an earlier one in the place of a final answer that is illegal.
    """
    legal = as_view(view, "view").legal_actions
    if answer is None:
        return None
    if not isinstance(answer, str):
        raise WrongTypeError(f"an answer must be text or None, not {shown(answer)}")
    with contextlib.suppress(BriscolaError):
        return action if (action := parse_action(answer)) in legal else None
    chosen = _chosen(_with_headings_joined(marked(plain(answer), view)), legal)
    return chosen if chosen in legal else None


def _with_headings_joined(text: str) -> str:
    """A move on a line of its own belongs to the list, the heading or the question that is above it."""
    text = re.sub(rf"(?m)^({MOVE})\.?\n+(?={MOVE}\.?$)", r"\1, ", text)
    text = re.sub(rf"(?m)^((?:[\w':]+ ){{0,4}}[\w']+)\n+(?={MOVE})", r"\1: ", text)
    text = re.sub(rf"{phrases.WHICH_MOVE}\s+(?={MOVE})", "move: ", text)
    text = re.sub(rf"[:?=]\s*(?={MOVE})", ": ", text).replace(" :", ":")
    return text if "\n" in text else text.removeprefix(f"{ITEM} ")


def _chosen(text: str, legal: tuple[int, ...]) -> int:
    """Of two choices the firmer stands, and neither if they are as firm, unless the first is taken back."""
    choice, is_explained, has_chosen = _NO_CHOICE, False, False
    for mention in _mentions(text):
        made = _choice_made(mention, has_chosen)
        if made.firmness > choice.firmness:
            choice, is_explained, has_chosen = made, False, True
        elif made.firmness:
            choice = choice if made.action == choice.action else choice._replace(action=UNCLEAR)
        elif _casts_doubt(mention, choice, legal, is_explained):
            choice = choice._replace(action=UNCLEAR)
        is_explained = is_explained or bool(phrases.REASON.search(mention.up_to_next))
        if _takes_back(mention, choice):
            choice = _NO_CHOICE
        elif choice.firmness == _Firmness.BARE and phrases.DOUBT.search(mention.up_to_next):
            choice = choice._replace(action=UNCLEAR)
    is_cut_off = choice.firmness < _Firmness.LABELLED and phrases.CUT_OFF.search(text[-_REACH:])
    return UNCLEAR if is_cut_off or text.endswith(FINAL) else choice.action


def _mentions(text: str) -> Iterator[_Mention]:
    for found in re.finditer(f"({MOVE})(.*?)(?={MOVE}|\\Z)", text, re.DOTALL):
        at = found.start()
        before = _SENTENCES_END.split(text[max(0, at - _REACH) : at])[-1]
        after, *rest = _SENTENCES_END.split(text[at + 1 : at + _REACH], maxsplit=1)
        yield _Mention(
            action_of(found[1]),
            before.lstrip(),
            after,
            found[2],
            in_first_sentence=at == len(before),
            in_last_sentence=not "".join(rest).strip(".! \n"),
        )


def _choice_made(mention: _Mention, has_chosen: bool) -> _Choice:
    before, after = mention.before, mention.after
    premise = phrases.CONCLUSION.split(before)[-1]
    if phrases.REFUSED.search(before) or phrases.SUPPOSED.search(premise):
        return _NO_CHOICE
    praise = phrases.PRAISE.match(after) if phrases.BEFORE_PRAISE.search(before) else None
    after = after[praise.end() :] if praise else after
    is_one_of_several = phrases.ONE_OF_SEVERAL.match(phrases.REASON.split(after)[0])
    is_open = is_one_of_several or after.endswith("?") or not phrases.ENDS_WELL.match(after)
    if phrases.AS_FINAL.search(before):
        return _Choice(UNCLEAR if is_open else mention.action, _Firmness.FINAL)
    if is_open or phrases.ANOTHER_TIME.search(premise) or phrases.QUALIFIED.search(after):
        return _NO_CHOICE
    if phrases.LABELLED.search(before):
        return _Choice(mention.action, _Firmness.LABELLED)
    if praise or phrases.SAID.search(before):
        return _Choice(mention.action, _Firmness.SAID)
    # Amid other text, a move by itself may well be the heading of one option among several.
    if phrases.NOTHING_MORE.match(after):
        stands_out = mention.in_last_sentence or not has_chosen
    else:
        is_alone = mention.in_first_sentence or (mention.in_last_sentence and before != "")
        stands_out = is_alone and bool(phrases.ITS_PURPOSE.match(after))
    is_bare = stands_out and phrases.BARE.search(before)
    return _Choice(mention.action, _Firmness.BARE) if is_bare else _NO_CHOICE


def _casts_doubt(mention: _Mention, choice: _Choice, legal: tuple[int, ...], is_explained: bool) -> bool:
    """Of a mention that chooses nothing, after a choice."""
    is_refused = bool(phrases.REFUSED.search(mention.before))
    if mention.action == choice.action:
        return is_refused
    if is_refused or phrases.KEPT.search(mention.before) or phrases.SET_ASIDE.match(mention.after):
        return False
    is_firm = is_explained or choice.firmness >= _Firmness.LABELLED
    is_preferred = phrases.SWITCHED_TO.search(mention.before) or phrases.PREFERRED.match(mention.after)
    return bool(is_preferred) or (mention.action in legal and not is_firm)


def _takes_back(mention: _Mention, choice: _Choice) -> bool:
    """Whether the words after a mention do. A final answer that names no move takes back all before it."""
    words = mention.up_to_next
    return bool(
        phrases.CHANGE_OF_MIND.search(words)
        or (mention.action == choice.action and phrases.DISOWNED.search(words))
        or (choice.firmness < _Firmness.FINAL and phrases.STILL_THINKING.search(words))
        or (FINAL in words and not phrases.AS_FINAL.search(words[-_REACH:]))
    )
