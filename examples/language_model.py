"""Seat a language model. Any function from a prompt to an answer will do: `ask` may call a hosted one.

As a script it runs an open model on this machine, which needs torch, and transformers 5.27 or later.
"""

import argparse
import re
from itertools import takewhile
from operator import eq

from briscola_env import action_text, rules_text
from briscola_env.agents import Agent, evaluate

# Longest first, so that "bid 2 at 65" is not read as "bid 2".
MOVES = sorted(map(action_text, range(116)), key=len, reverse=True)
MOVE = re.compile(rf"\b(?:{'|'.join(MOVES)})\b")


class LanguageModel(Agent):
    def __init__(self, ask, **table):
        self.ask, self.rules, self.answers = ask, rules_text(**table), 0

    def act(self, view):
        answer = self.ask(
            f"{self.rules}\n\n{view.describe()}\n\nAnswer with one legal move and nothing else."
        )
        self.answers += 1
        # "I play AS." is a move. An answer that names none, or several, goes to the arena as it is.
        named = set(MOVE.findall(answer))
        return named.pop() if len(named) == 1 else answer


def report(ask, opponent, hands, **table):
    model = LanguageModel(ask, **table)
    result = evaluate(model, opponent, hands=hands, on_illegal="random", **table)
    share = result.illegal / model.answers
    return f"{result}\n{result.illegal} of {model.answers} answers were illegal: {share:.1%}"


def local_model(name):
    """A chat model's likeliest words after "My move:", up to a comma or a full stop."""
    from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForCausalLM.from_pretrained(name)
    ends = [tokenizer.eos_token_id, *tokenizer.convert_tokens_to_ids([",", "."])]
    model.generation_config.update(do_sample=False, max_new_tokens=8, eos_token_id=ends)
    cache, read = DynamicCache(), []

    def ask(prompt):
        chat = [{"role": "user", "content": prompt}, {"role": "assistant", "content": "My move:"}]
        inputs = tokenizer.apply_chat_template(chat, continue_final_message=True, return_tensors="pt")
        tokens = inputs["input_ids"][0].tolist()
        shared = sum(takewhile(bool, map(eq, read, tokens[:-1])))  # the rules are not read again
        cache.crop(shared - cache.get_seq_length())
        read[:] = tokens
        written = model.generate(**inputs, cache=cache)
        return tokenizer.decode(written[0, len(tokens) :], skip_special_tokens=True)

    return ask


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a name or a folder")
    parser.add_argument("--against", default="random")
    parser.add_argument("--hands", type=int, default=20)
    parser.add_argument("--variant", default="classic")
    arguments = parser.parse_args()
    print(report(local_model(arguments.model), arguments.against, arguments.hands, variant=arguments.variant))
