"""Every Python and shell example in the README and the docs runs, and every link leads somewhere.

A page's blocks run in order, in one empty folder with links to the checkout's. Comments on the lines
before a block change that:

    <!-- save: mine.py -->                      write it to this file instead
    <!-- shorten: 4M => 2k; 20000 => 20 -->     replace text first
    <!-- background: http://127.0.0.1:8000 -->  it starts a server, which the later blocks talk to
    <!-- needs: sb3_contrib -->                 only where this library is; `make test-libraries` has all
    <!-- tested by: tests/cli/test_install.py --> it cannot run here, and this file runs it
"""

import contextlib
import importlib.util
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import time
import types
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from briscola_env.app.cli import main

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
LINKED_FOLDERS = ("benchmarks", "checkpoints", "docs", "examples", "js", "tests")
BLOCK = re.compile(r"^((?:<!--.*-->\n+)*)```(\w*)\n((?s:.*?))^```$", re.MULTILINE)
DIRECTIVES = {"save", "shorten", "background", "needs", "tested by"}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the shell examples are for bash")


def blocks(page):
    for comments, language, code in BLOCK.findall(page.read_text("utf-8")):
        directives = re.findall(r"<!-- ([a-z ]+): (.*?) -->", comments)
        assert {name for name, _ in directives} <= DIRECTIVES
        for replacement in filter(None, dict(directives).get("shorten", "").split("; ")):
            old, new = replacement.split(" => ")
            assert old in code, f"there is no {old!r} to shorten in: {code}"
            code = code.replace(old, new)
        yield language, code, dict(directives)


def run_shell(code, monkeypatch):
    lines = [line for line in code.replace("\\\n", " ").splitlines() if line.strip() and line[0] != "#"]
    if not all(re.fullmatch(r"briscola [^|<>&;$*`]*(#.*)?", line) for line in lines):
        subprocess.run(["bash", "-e", "-o", "pipefail", "-c", code], stdin=subprocess.DEVNULL, check=True)
        return
    for line in lines:  # in this process, which has the kernels loaded
        with monkeypatch.context() as patch, open(os.devnull) as nothing:  # noqa: PTH123
            patch.setattr(sys, "argv", shlex.split(line, comments=True))
            patch.setattr(sys, "stdin", nothing)
            with pytest.raises(SystemExit) as stop:
                main()
        assert not stop.value.code, line


@contextlib.contextmanager
def serving(code, port):
    with subprocess.Popen(["bash", "-e", "-c", code], stdin=subprocess.DEVNULL, process_group=0) as server:
        try:
            while True:
                assert server.poll() is None, f"the server ended: {code}"
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGTERM)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    for name in LINKED_FOLDERS:
        (tmp_path / name).symlink_to(CHECKOUT / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    yield tmp_path
    for name, module in list(sys.modules.items()):  # the next page may have a `mine.py` of its own
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@every_page
def test_the_examples_run(page, empty_folder, monkeypatch):
    script, ports = types.ModuleType("__main__"), {}
    with contextlib.ExitStack() as servers:
        for language, code, directives in blocks(page):
            if address := directives.get("background"):
                port = ports[urlsplit(address).port] = free_port()  # the documented one may be taken
                code = re.sub(r"(briscola serve)(?![^\n]*--port)", rf"\1 --port {port}", code)
            for documented, port in ports.items():
                code = re.sub(rf"\b{documented}\b", str(port), code)
            if "tested by" in directives:
                assert (CHECKOUT / directives["tested by"]).is_file()
            elif "save" in directives:
                (empty_folder / directives["save"]).write_text(code, "utf-8")
                importlib.invalidate_caches()
            elif "needs" in directives and not importlib.util.find_spec(directives["needs"]):
                continue
            elif address:
                servers.enter_context(serving(code, ports[urlsplit(address).port]))
            elif language == "python":
                exec(compile(code, str(page), "exec"), vars(script))
            elif language == "sh":
                run_shell(code, monkeypatch)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_the_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
