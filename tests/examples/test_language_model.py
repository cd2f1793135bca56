"""The example that seats a language model, with scripted functions in the model's place."""

import itertools
import re
import runpy
from pathlib import Path

import pytest

from briscola_env import Game, rules_text
from briscola_env.agents import Agent, evaluate

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "language_model.py"))


def first_offered(prompt):
    return f"Let me see. I play {re.search('Your legal moves: ([^,.]*)', prompt)[1]}!"


class FirstLegal(Agent):
    name = "LanguageModel"

    def act(self, view):
        return view.legal_actions[0]


@pytest.mark.parametrize("table", [{}, {"num_players": 4, "trump_exchange": True}, {"variant": "chiamata"}])
def test_a_function_that_reads_only_the_prompt_plays_as_its_twin_that_reads_the_view(table):
    def ask(prompt):
        assert prompt.startswith(rules_text(**table))
        return first_offered(prompt)

    said = EXAMPLE["report"](ask, "greedy", 10, **table)
    assert said.startswith(str(evaluate(FirstLegal(), "greedy", hands=10, on_illegal="random", **table)))
    assert re.search(r"\n0 of \d+ answers were illegal: 0.0%$", said)


def test_illegal_answers_are_counted_and_the_hands_go_on():
    answers = itertools.cycle([first_offered, first_offered, lambda _: "x7", lambda _: "As a model, no."])
    said = EXAMPLE["report"](lambda prompt: next(answers)(prompt), "greedy", 4)
    assert said.endswith("40 of 80 answers were illegal: 50.0%")


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("**AS**", "AS"),
        ("I bid 2 at 65, yes: bid 2 at 65.", "bid 2 at 65"),
        ("AS or 3D", "AS or 3D"),
        ("asso di spade", "asso di spade"),
    ],
)
def test_a_move_is_picked_out_of_an_answer_only_if_it_names_just_one(answer, move):
    assert EXAMPLE["LanguageModel"](lambda _: answer).act(Game(seed=0).view(0)) == move
