"""The example that seats a served language model, against a scripted server on loopback."""

import itertools
import json
import re
import runpy
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from briscola_env.agents import Agent, evaluate, puzzles, solve

openai = pytest.importorskip("openai")
SCRIPT = str(Path(__file__).parents[2] / "examples" / "language_model.py")
served_model = runpy.run_path(SCRIPT)["served_model"]


class FirstLegal(Agent):
    name = "scripted"

    def act(self, view):
        return view.legal_actions[0]


def first_offered(prompt, finish_reason="stop"):
    move = re.search("Your legal moves: ([^,.]*)", prompt)[1]
    message = {"role": "assistant", "content": f"Let me see.\nFinal answer: {move}"}
    return 200, {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}


@pytest.fixture
def serve():
    """From a function of the prompt that gives a status and a body, to its address."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, body = server.reply(request["messages"][0]["content"])
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    def address_of(reply):
        server.reply = reply
        return f"http://127.0.0.1:{server.server_port}/v1"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield address_of
        server.shutdown()


def run_script(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", [SCRIPT, *arguments, "--at-once", "4"])
    runpy.run_path(SCRIPT, run_name="__main__")
    return capsys.readouterr().out


def test_whole_hands_go_as_the_models_twin_plays_them(serve, monkeypatch, capsys):
    arguments = "--variant", "chiamata", "--hands", "5", "--against", "greedy"
    said = run_script(monkeypatch, capsys, serve(first_offered), "scripted", *arguments)
    twins = evaluate(FirstLegal(), "greedy", hands=5, variant="chiamata", on_illegal="random")
    assert said == f"{twins}\n"


def test_so_do_puzzles(serve, monkeypatch, capsys):
    said = run_script(monkeypatch, capsys, serve(first_offered), "scripted", "--puzzles", "3")
    assert said == f"{solve(FirstLegal(), puzzles()[:3])}\n"


def test_requests_are_sent_together(serve):
    together, count = threading.Barrier(2, timeout=60), itertools.count()

    def reply(prompt):
        if next(count) < 2:
            together.wait()
        return first_offered(prompt)

    evaluate(served_model(serve(reply), "scripted", at_once=2), "greedy", hands=4)
    assert not together.broken


def test_a_request_that_fails_is_sent_again(serve):
    seen = set()

    def reply(prompt):
        is_new = prompt not in seen
        seen.add(prompt)
        return (429, {}) if is_new else first_offered(prompt)

    assert (
        evaluate(served_model(serve(reply), "scripted"), "greedy", hands=2, on_illegal="random").illegal == 0
    )


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (lambda _: (500, {}), openai.InternalServerError),
        (lambda _: (404, {}), openai.NotFoundError),
        (lambda prompt: first_offered(prompt, "abort"), RuntimeError),
    ],
)
def test_one_that_cannot_succeed_stops_the_run(serve, reply, error):
    with pytest.raises(error):
        evaluate(served_model(serve(reply), "scripted"), "greedy", hands=2, on_illegal="random")


def test_an_answer_that_ran_out_of_tokens_is_no_move(serve):
    model = served_model(serve(lambda prompt: first_offered(prompt, "length")), "scripted")
    assert evaluate(model, "greedy", hands=2, on_illegal="random").illegal == 2 * 19
