"""Seat a language model that is served behind an OpenAI-compatible address: vLLM, Ollama or a hosted one.

It needs the `openai` package. A hosted model's key goes in OPENAI_API_KEY.
"""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor

from openai import OpenAI

from briscola_env import text_agent
from briscola_env.agents import evaluate, puzzles, solve


def served_model(address, model, at_once=16, **sampling):
    """An agent. A request that fails is sent again, and if it goes on failing, it stops the run."""
    client = OpenAI(base_url=address, api_key=os.environ.get("OPENAI_API_KEY", "none"), max_retries=5)

    def ask(prompt):
        messages = [{"role": "user", "content": prompt}]
        choice = client.chat.completions.create(model=model, messages=messages, **sampling).choices[0]
        if choice.finish_reason in ("abort", "error"):
            raise RuntimeError(f"the server gave up on a request: {choice.finish_reason}")
        # An answer that ran out of tokens may have been about to change its mind.
        return None if choice.finish_reason == "length" else choice.message.content

    def ask_many(prompts):
        with ThreadPoolExecutor(at_once) as threads:
            return list(threads.map(ask, prompts))

    return text_agent(ask_many, batched=True, name=model)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="such as http://127.0.0.1:8000/v1")
    parser.add_argument("model", help="its name at that address")
    parser.add_argument("--puzzles", type=int, default=200, help="of the 1,000 pinned ones")
    parser.add_argument("--hands", type=int, help="to play in the place of puzzles")
    parser.add_argument("--against", default="random")
    parser.add_argument("--players", type=int)
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--at-once", type=int, default=16, help="requests")
    parser.add_argument("--max-tokens", type=int, help="of an answer; by default, the server's limit")
    arguments = parser.parse_args()
    sampling = {"max_tokens": arguments.max_tokens} if arguments.max_tokens else {}
    agent = served_model(arguments.address, arguments.model, arguments.at_once, **sampling)
    table = {"num_players": arguments.players, "variant": arguments.variant}
    try:
        if arguments.hands:
            print(evaluate(agent, arguments.against, hands=arguments.hands, on_illegal="random", **table))
        else:
            print(solve(agent, puzzles(**table)[: arguments.puzzles]))
    except BaseException as stop:
        for partial in getattr(stop, "results", []):
            print("So far:", partial)
        raise
