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

DESCRIBE_THE_GAMES = set(
    re.findall(r"^\| `([\w/]+)\.py` \|", (CHECKOUT / "docs/architecture.md").read_text("utf-8"), re.M)
)
A_GAME = re.compile(r"(\w+\.)?(CLASSIC|CHIAMATA|'classic'|'chiamata'|classic|chiamata|(Classic|Chiamata)\w+)")
A_SIZE = re.compile(r"(?i:.*\b(num_)?_?players\b.*|len\((seats|hands)\))")
SOME_SIZE = re.compile(r"[245]|(chiamata\.)?SEATS|[(\[{][245](, [245])*,?[)\]}]")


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


def choices_of_a_game(text):
    """Comparisons with a game or a table's size, and tables that go by either."""
    nodes = list(ast.walk(ast.parse(text)))
    asserted = [node.test for node in nodes if isinstance(node, ast.Assert)]
    return [ast.unparse(node) for node in nodes if node not in asserted and chooses(node)]


def chooses(node):
    def any_is(pattern, parts):
        return any(pattern.fullmatch(ast.unparse(part)) for part in parts if part)

    match node:
        case ast.Compare(left=left, comparators=others):
            sides = [left, *others]
            members = [member for side in sides for member in getattr(side, "elts", [side])]
            return any_is(A_GAME, members) or (any_is(A_SIZE, sides) and any_is(SOME_SIZE, sides))
        case ast.Call(func=ast.Name(id="isinstance"), args=[_, kind]) | ast.MatchValue(value=kind):
            return any_is(A_GAME, [kind])
        case ast.Dict(keys=keys):
            firsts = [getattr(key, "elts", [key])[0] for key in keys]
            return any_is(A_GAME, firsts) or {getattr(key, "value", None) for key in keys} == {2, 4, 5}
    return False


def test_the_games_are_told_apart_only_in_the_files_that_the_page_lists():
    found = {module.replace(".", "/"): choices_of_a_game(text) for module, text in SOURCES.items()}
    assert {file: each for file, each in found.items() if each and file not in DESCRIBE_THE_GAMES} == {}
    assert [file for file in DESCRIBE_THE_GAMES if not found[file]] == []


@pytest.mark.parametrize(
    "text",
    [
        "x = options.variant == CHIAMATA",
        "x = variant != 'classic'",
        "x = variant in (CLASSIC,)",
        "x = game_of(row) is chiamata",
        "x = view.num_players == 5",
        "x = read.players(row) < chiamata.SEATS",
        "x = players in (2, 4)",
        "x = isinstance(view, ChiamataView)",
        "x = {CLASSIC: 40, CHIAMATA: 48}",
        "x = {2: a, 4: a, 5: b}",
        "match variant:\n case 'chiamata': pass",
    ],
)
def test_a_choice_of_a_game_would_be_found(text):
    assert choices_of_a_game(text)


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
