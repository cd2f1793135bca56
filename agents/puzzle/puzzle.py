"""A puzzle, and its form as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from briscola_env.agents.puzzle.variants import KINDS, stage_of
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_fields, as_int, as_list, shown
from briscola_env.formats.versions import refuse_newer
from briscola_env.game.answers.prompt import prompt_for
from briscola_env.game.answers.reading import read_answer
from briscola_env.game.cards import ACTION_TEXTS, parse_action, texts
from briscola_env.game.view import View, as_view, options_of

FORMAT, VERSION = "briscola-puzzle", 1
KEYS = ("format", "version", "source", "view", "moves", "values")
"""Those that a line must have. The others follow from them."""
MAX_PUZZLES = 1_000_000
ILLEGAL_REWARD = -1.0
_BEYOND_ANY_VALUE = 100


@dataclass(frozen=True)
class Puzzle:
    view: View
    values: dict[int, float] = field(hash=False)
    """For every legal action, in the arena's unit: the chance of winning the hand, or game points."""
    source: str = field(default="", compare=False)
    """Which puzzle of which series it is, and who judged it."""

    def __post_init__(self) -> None:
        legal = as_view(self.view, "a puzzle's view").legal_actions
        if len(legal) < 2 or set(self.values) != set(legal):
            raise BriscolaError("a puzzle needs a choice of legal moves, and a value for each of them")
        for value in self.values.values():
            if (
                isinstance(value, bool)
                or not isinstance(value, int | float)
                or not abs(value) < _BEYOND_ANY_VALUE
            ):
                raise WrongTypeError(f"a puzzle's values must be chances or game points, not {shown(value)}")
        if list(self.values.values()).count(self.values[self.best]) > 1:
            raise BriscolaError("a puzzle needs one move that is better than all the others")

    @property
    def best(self) -> int:
        return max(self.values, key=self.values.__getitem__)

    @property
    def stage(self) -> str:
        return stage_of(self.view)

    @property
    def prompt(self) -> str:
        """The rules, the view and how to answer, as `text_agent` asks."""
        return prompt_for(self.view, options_of(self.view))

    def cost(self, action: int | None) -> float:
        """How much less than the best it is worth. What is no legal action costs as much as the worst."""
        values = self.values
        return values[self.best] - (values[action] if action in values else min(values.values()))

    def reward(self, answer: str | None) -> float:
        """1 for the best move, and from a half down towards 0 as the cost grows. -1 if no move is read."""
        action, clear_lead = read_answer(answer, self.view), KINDS[self.view.variant].clear_lead
        return ILLEGAL_REWARD if action is None else clear_lead / (clear_lead + self.cost(action))

    def to_dict(self) -> dict[str, Any]:
        """A line of a file. The values are a list, so that every line has the same keys for Arrow."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "source": self.source,
            "view": self.view.to_dict(),
            "moves": texts(list(self.values)),
            "values": [float(value) for value in self.values.values()],
            "best": ACTION_TEXTS[self.best],
            "stage": self.stage,
            "prompt": self.prompt,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Puzzle":
        """From a line of a file, or a row of a data set."""
        items = data.items() if isinstance(data, Mapping) else ()
        head = {str(key).strip().lower(): value for key, value in items}
        if head.get("format") != FORMAT:
            raise BriscolaError(f'this is no puzzle, which is an object whose "format" is "{FORMAT}"')
        refuse_newer("the puzzle", as_int(head.get("version"), "version", 1), VERSION)
        fields = as_fields(data, "the puzzle", KEYS, ("best", "stage", "prompt"))
        moves, values = (as_list(fields[key], key, len(ACTION_TEXTS)) for key in ("moves", "values"))
        if len(moves) != len(values):
            raise BriscolaError(f"the puzzle has {len(moves)} moves, but {len(values)} values")
        by_action = dict(zip(map(parse_action, moves), values, strict=True))
        return cls(View.from_dict(fields["view"]), by_action, str(fields["source"]))
