"""The commands that read a user's files, and what they say about them."""

import json
import shutil
from pathlib import Path

import pytest
from command_line import briscola, refusal
from typer.testing import CliRunner

from briscola_env import BriscolaError, Game
from briscola_env.app.cli import app
from briscola_env.formats.inputs import MAX_FILE_BYTES

SAMPLES = Path(__file__).parents[1] / "samples"
RECORDS = SAMPLES / "arena-records-2p.jsonl"
RED = "\x1b[31m"


def output(*arguments, **options):
    # With colour, as on a terminal: otherwise escapes are dropped on the way out.
    words = list(map(str, arguments))
    return CliRunner().invoke(app, words, catch_exceptions=False, color=True, **options).stdout


@pytest.fixture
def unfinished():
    """Records that are quick to review, as they stop after a trick."""
    records = [json.loads(line) for line in RECORDS.read_text().splitlines()]
    for record in records:
        del record["hands"][0]["moves"][2:]
    return [json.dumps(record) + "\n" for record in records]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_chosen_line_of_the_arenas_records_is_reviewed_however_many_there_are(
    tmp_path, unfinished, encoding
):
    first, _, third, _ = unfinished
    many, one, count = tmp_path / "games.jsonl", tmp_path / "one.json", MAX_FILE_BYTES // len(first) + 1
    many.write_text(first * count + third + first, encoding, newline="\r\n")
    one.write_text(third)
    chosen = output("review", many, "--line", count + 1)
    assert chosen == output("review", one) != output("review", many, "--line", count)
    with pytest.raises(BriscolaError, match=r"several records.* --line N"):
        output("review", many)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([RECORDS], "several records.* --line N"),
        ([RECORDS, "--line=0"], "--line must be at least 1"),
        ([RECORDS, "--line=5"], "ends at line 4"),
        ([SAMPLES / "record-v1.json", "--line=2"], "line 2 of .* is not valid JSON"),
        ([SAMPLES / "run-v2" / "config.toml"], "is not valid JSON"),
        (["absent.jsonl", "--line=1"], "cannot read absent.jsonl"),
    ],
)
def test_a_line_that_is_no_record_is_refused(arguments, message):
    with pytest.raises(BriscolaError, match=message):
        output("review", *arguments)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_lines_in_utf_16_get_one_message_that_names_it(encoding):
    line = json.dumps(Game(seed=0, dealer=1).view(0).to_dict()) + "\r\n"
    with pytest.raises(BriscolaError, match="is UTF-16, but --lines reads UTF-8"):
        output("advise", "--lines", "--agent=greedy", input=(line * 3).encode(encoding))


@pytest.mark.parametrize(
    "arguments",
    [
        ["arena", f"{RED}\n.safetensors", "greedy"],
        ["review", "record.json", f"{RED}.json"],
        ["review", f"--{RED}"],
    ],
)
def test_an_escape_in_a_refused_argument_stays_text(arguments):
    message = refusal(briscola(*arguments))
    assert RED not in message
    assert r"\x1b[31m" in message


def test_an_escape_in_a_checkpoints_name_stays_text_in_a_result_and_in_a_refusal(tmp_path):
    checkpoint = shutil.copy(SAMPLES / "run-v1" / "policy.safetensors", tmp_path / f"{RED}.safetensors")
    view = json.dumps(Game(variant="chiamata", seed=0, dealer=4).view(0).to_dict())
    with pytest.raises(BriscolaError, match="not Chiamata") as refused:
        output("advise", "--agent", checkpoint, input=view)
    for said in str(refused.value), output("arena", checkpoint, "greedy", "--hands=2"):
        assert (RED in said, r"\x1b[31m" in said) == (False, True)


def test_an_escape_in_an_exported_files_name_stays_text(tmp_path):
    pytest.importorskip("onnx")
    checkpoint = shutil.copy(SAMPLES / "run-v1" / "policy.safetensors", tmp_path / f"{RED}è.safetensors")
    said = output("export", checkpoint, "--onnx", tmp_path / f"{RED}è.onnx")
    assert (RED in said, said.count(r"\x1b[31mè")) == (False, 2)
