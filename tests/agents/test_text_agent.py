"""`text_agent`, with scripted functions in a model's place."""

import itertools
import re

import pytest

from briscola_env import BriscolaError, Game, IllegalActionError, rules_text, text_agent
from briscola_env.agents import Agent, evaluate

TABLES = [{}, {"num_players": 4, "trump_exchange": True}, {"variant": "chiamata"}]


def first_offered(prompt):
    first, second = re.search("Your legal moves: (.*)", prompt)[1].split(", ")[:2]
    return f"{second} is tempting.\nFinal answer: **{first}**"


class FirstLegal(Agent):
    name = "text"

    def act(self, view):
        return view.legal_actions[0]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("batched", [False, True])
def test_a_function_that_reads_the_prompt_plays_as_its_twin_that_reads_the_view(table, batched):
    asked = []

    def ask_many(prompts):
        asked.append(prompts)
        return [first_offered(prompt) for prompt in prompts]  # which fails if only one move is offered

    agent = text_agent(ask_many if batched else lambda prompt: ask_many([prompt])[0], batched)
    assert str(evaluate(agent, "greedy", hands=10, **table)) == str(
        evaluate(FirstLegal(), "greedy", hands=10, **table)
    )
    assert all(prompt.startswith(rules_text(**table)) for prompts in asked for prompt in prompts)
    assert min(map(len, asked)) >= 1
    assert (max(map(len, asked)) > 1) == batched


def test_it_teaches_the_options_that_a_view_does_not_show():
    table, asked = {"num_players": 4, "partners_show": True, "best_of": 3}, []
    text_agent(asked.append, **table).act((game := Game(seed=0, **table)).view(game.turn))
    assert asked[0].startswith(rules_text(**table))


def test_unreadable_answers_are_counted_and_the_hands_go_on():
    answers = itertools.cycle([first_offered, lambda _: None, first_offered, lambda _: "As a model, no."])
    agent = text_agent(lambda prompt: next(answers)(prompt), name="mine")
    result = evaluate(agent, "greedy", hands=4, on_illegal="random")
    assert (result.agent, result.illegal) == ("mine", 4 * 19 // 2)


def test_by_default_an_unreadable_answer_stops_the_arena_and_is_quoted():
    with pytest.raises(IllegalActionError, match="agent 'text': 'I resign'"):
        evaluate(text_agent(lambda _: "I resign"), "greedy", hands=2)


@pytest.mark.parametrize(
    ("ask", "batched", "error", "cause"),
    [
        (lambda _: 1 / 0, False, ZeroDivisionError, "division"),
        (lambda _: {"content": "AS"}, False, BriscolaError, "must be text or None"),
        (lambda _: [], True, BriscolaError, r"answered 1 prompts with \[\]"),
        (lambda _: "A", True, BriscolaError, "answered 1 prompts with 'A'"),
    ],
)
def test_a_fault_of_the_function_is_never_scored_as_an_illegal_move(ask, batched, error, cause):
    with pytest.raises(error, match=cause):
        evaluate(text_agent(ask, batched), "greedy", hands=2, on_illegal="random")


def test_the_rules_of_another_table_are_refused():
    with pytest.raises(BriscolaError, match="for Chiamata, but sits at one for 2 players"):
        evaluate(text_agent(first_offered, variant="chiamata"), "greedy", hands=2, on_illegal="random")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"ask": "gpt"}, "ask must be a function"),
        ({"ask": str, "batched": "yes"}, "batched must be true or false"),
        ({"ask": str, "name": 3}, "name must be text"),
        ({"ask": str, "players": 4}, "did you mean 'num_players'"),
        ({"ask": str, "num_players": 3}, "must be 2 or 4"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, cause):
    with pytest.raises(BriscolaError, match=cause):
        text_agent(**arguments)
