"""A player that is asked in words and answers in words, such as a language model."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any

from briscola_env.engine.asking import Agent, on_turn
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_bool, as_fields, shown
from briscola_env.game.answers.prompt import prompt_for
from briscola_env.game.answers.reading import read_answer
from briscola_env.game.options import Options
from briscola_env.game.variants import table_name
from briscola_env.game.view import View, options_of

AskMany = Callable[[list[str]], Sequence[str | None]]


def text_agent(
    ask: Callable[[Any], Any], batched: bool = False, name: str | None = None, **table: Any
) -> Agent:
    """An agent that puts the rules and its view to `ask`, and plays the move that the answer chooses.

    `ask` takes a prompt and returns text or None; with `batched`, a list of each. It is not asked when
    there is only one legal move. An answer that chooses no legal move is the arena's `on_illegal` to deal
    with, but whatever `ask` raises stops the run. `table` is `Game`'s options, of which a view does not
    show `best_of` and `partners_show`.
    """
    if not callable(ask):
        raise WrongTypeError(f"ask must be a function from a prompt to an answer, not {shown(ask)}")
    if not isinstance(name, str | None):
        raise WrongTypeError(f"name must be text, not {shown(name)}")
    table = as_fields(table, "the table", optional=[field.name for field in fields(Options)])
    options, name = Options(**table) if table else None, name or "text"
    if as_bool(batched, "batched"):
        return _BatchedTextAgent(ask, name, options)
    return _TextAgent(lambda prompts: [ask(prompt) for prompt in prompts], name, options)


class _TextAgent(Agent):
    def __init__(self, ask: AskMany, name: str, options: Options | None) -> None:
        self._ask, self.name, self._options = ask, name, options

    def act(self, view: View) -> Any:
        return self._actions([view])[0]

    def _actions(self, views: Sequence[View]) -> list[Any]:
        prompts = [self._prompt(view) for view in on_turn(views) if len(view.legal_actions) > 1]
        answers = self._ask(prompts) if prompts else []
        if isinstance(answers, str) or not hasattr(answers, "__len__") or len(answers) != len(prompts):
            raise BriscolaError(f"agent {self.name!r} answered {len(prompts)} prompts with {shown(answers)}")
        waiting = iter(answers)
        return [
            _action(next(waiting), view) if len(view.legal_actions) > 1 else view.legal_actions[0]
            for view in views
        ]

    def _prompt(self, view: View) -> str:
        told = self._options or options_of(view)
        if told.num_players != view.num_players:
            tables = f"{table_name(told.num_players)}, but sits at one for {table_name(view.num_players)}"
            raise BriscolaError(f"agent {self.name!r} was given the rules of a table for {tables}")
        shows = told.partners_show or view.partner_hand is not None
        return prompt_for(view, replace(told, trump_exchange=view.trump_exchange, partners_show=shows))


class _BatchedTextAgent(_TextAgent):
    def act_many(self, views: Sequence[View]) -> Sequence[int]:
        return self._actions(views)


def _action(answer: str | None, view: View) -> int | str:
    """An answer that cannot be read stays as it is, so that the error for an illegal move quotes it."""
    action = read_answer(answer, view)
    return (answer or "") if action is None else action
