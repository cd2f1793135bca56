"""Running the JavaScript package in Node, and serving it to a browser."""

import contextlib
import functools
import json
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from programs import program

CHECKOUT = Path(__file__).parents[1]
JS = CHECKOUT / "js"


def run(name, *arguments, **options):
    command = [program(name), *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def in_node(body, given):
    """What the body of an async function returns. It sees `given`, both games and answers.js."""
    script = f"""
        import {{ json }} from "node:stream/consumers";
        import {{ readFileSync }} from "node:fs";
        import {{ Game, checkView, dial, loadAgent }} from "./js/briscola.js";
        import * as chiamata from "./js/chiamata.js";
        import {{ answers, refusal }} from "./tests/js/answers.js";
        const given = await json(process.stdin);
        console.log(JSON.stringify(await (async () => {{ {body} }})()));"""
    return json.loads(run("node", "--input-type=module", "-e", script, input=json.dumps(given), cwd=CHECKOUT))


@contextlib.contextmanager
def served(folder):
    """The address of a server of this folder's files."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
