"""The layout that docs/architecture.md draws."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

from briscola_env.game import cards, rules

CHECKOUT = Path(__file__).parents[1]
# A folder may import itself and those of a lower rank. The package's own files stand above all but `app`.
RANKS = {
    "formats": 0,
    "checkpoints": 0,
    "game": 1,
    "encoding": 2,
    "engine": 3,
    "agents": 4,
    "envs": 5,
    "train": 5,
    "": 6,
    "app": 7,
}
KNOW_THE_ROW = ("game", "encoding", "engine")
OFFSETS = {
    name
    for name in vars(rules).keys() - vars(cards).keys()
    if name.isupper()
    and name not in ("STATE_SIZE", "VIEW_SIZE", "LONGEST_HAND", "NOBODY", "NO_ACTION", "UNKNOWN_CARD")
}
SIDE_BY_HAND = re.compile(r"(seat|turn|taker|mover|dealer|holder|winner)s?\b(\(\w*\))?[\])]* *(% 2|& 1)\b")


def sources():
    paths = list((CHECKOUT / "briscola_env").rglob("*.py"))
    paths += [
        path for folder in ("agents", "train", "checkpoints") for path in (CHECKOUT / folder).rglob("*.py")
    ]
    parts = {path: path.relative_to(CHECKOUT).with_suffix("").parts for path in paths}
    dropped = ("briscola_env", "__init__")
    return {
        ".".join(part for part in own if part not in dropped): path.read_text("utf-8")
        for path, own in parts.items()
    }


SOURCES = sources()


def folder_of(module):
    first = module.partition(".")[0]
    return first if first in RANKS else ""


def imports_of(text):
    """The modules of ours that it imports, inside functions too."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            for alias in node.names:
                name = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                package, _, module = name.partition(".")
                if package == "briscola_env":
                    yield module if module in SOURCES else module.rpartition(".")[0]


def upward_imports(module, text):
    own = folder_of(module)
    return [
        name for name in imports_of(text) if folder_of(name) != own and RANKS[folder_of(name)] >= RANKS[own]
    ]


def knowledge_of_the_row(text):
    imported = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.ImportFrom))
    names = [alias.name for node in imported if node.module.endswith(".rules") for alias in node.names]
    offsets = [name for name in [*names, *re.findall(r"\brules\.(\w+)", text)] if name in OFFSETS]
    return offsets + [found[0] for found in SIDE_BY_HAND.finditer(text)]


def test_imports_go_one_way():
    found = {module: upward_imports(module, text) for module, text in SOURCES.items() if module != "__main__"}
    assert {module: names for module, names in found.items() if names} == {}


def test_no_modules_import_each_other():
    graph = {module: set(imports_of(text)) - {module} for module, text in SOURCES.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(SOURCES) > 100


def test_only_three_folders_know_a_rows_offsets_or_how_seats_make_sides():
    outside = {module: text for module, text in SOURCES.items() if folder_of(module) not in KNOW_THE_ROW}
    found = {module: knowledge_of_the_row(text) for module, text in outside.items()}
    assert {module: names for module, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "text",
    [
        "x = row[rules.TURN]",
        "from briscola_env.game.rules import HANDS",
        "x = read.turn(row) % 2",
        "x = seat & 1",
    ],
)
def test_such_knowledge_would_be_found(text):
    assert knowledge_of_the_row(text)


def test_an_upward_import_would_be_found():
    assert upward_imports("engine.batch", "def f():\n from briscola_env.agents import load") == ["agents"]
    assert upward_imports("train.loop", "import briscola_env.envs.aec") == ["envs.aec"]
