import codecs
import errno
import io
import json
import os
import stat
from pathlib import Path

import pytest

from briscola_env import BriscolaError, View
from briscola_env.formats.files import write_atomically
from briscola_env.formats.inputs import MAX_FILE_BYTES, parse_json, read_json, read_text

TYPED_BY_HAND = """
 { "Num Players": 2, " trump-exchange ": false, "DEALER": 1, "seat": 0,
\t"turned_up": " 7s", "hand": ["Asso d’oro", "3 c", "2S "], "moves": ["kd", "2d"] }
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and permission bits")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *[(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (b"", "cp1252"), (b"", "utf-16-le")],
        (b"", "utf-16-be"),
        *[(codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be")],
    ],
)
def test_a_view_is_read_however_an_editor_saved_it(tmp_path, mark, encoding, newline):
    data = mark + TYPED_BY_HAND.replace("\n", newline).encode(encoding)
    (tmp_path / "view.json").write_bytes(data)
    for source in (tmp_path / "view.json", io.BytesIO(data)):
        assert View.from_dict(read_json(source)) == View(2, False, 1, 0, 34, (9, 28, 30), (7, 0))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_names_and_symbols_come_back_as_they_were_saved(encoding):
    samples = Path(__file__).parents[1] / "samples"
    record, games = ((samples / name).read_text() for name in ("record-v1.json", "arena-records-2p.jsonl"))
    texts = [record, record + "é", json.dumps(json.loads(record), indent=4).replace(" ", "\xa0")]
    words = [
        "José",
        "città",
        "größe",
        "año",
        "€",
        "£",
        "–",
        "l’è",
        "Ünal",
        "Ægir",
        "œuf",
        "São",
        "½",
        "n°1",
        "Ørsted",
    ]
    if encoding != "cp1252":
        texts.append(record.translate(str.maketrans("DHCS", "♦♥♣♠")))
        words += ["模型", "модель", "Łukasz", "😀"]
    for word in words:
        texts += [
            f'init = "{word}.safetensors"\n',
            f"# {word}\ndecisions = 2\n",
            games.replace("greedy", word),
        ]
    assert [text for text in texts if read_text(io.BytesIO(text.encode(encoding))) != text] == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"seat": 0,\n', "not valid JSON.* line 2"),
        (b'{"seat": 0, "seat": 1}', "the key 'seat' stands twice"),
        (b"[" * 200_000, "not valid JSON"),
        (b"9" * 5000, "not valid JSON"),
        (b"\x81\x8d\x8f\x90\x9d", "not a text file"),
        (b" " * MAX_FILE_BYTES + b"1", "larger than the limit of 1,048,576 bytes"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "bad.json").write_bytes(data)
    with pytest.raises(BriscolaError, match=f"bad.json .*{cause}"):
        read_json(tmp_path / "bad.json")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in (tmp_path / "missing.json", tmp_path):
        with pytest.raises(BriscolaError, match="cannot read"):
            read_json(path)


@pytest.fixture
def old_file(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    return tmp_path / "file"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_writing_leaves_the_file_and_nothing_else(tmp_path, old_file):
    write_atomically(old_file, b"new")
    write_atomically(tmp_path / ("n" * 250), b"long name")
    assert contents(tmp_path) == {"file": b"new", "n" * 250: b"long name"}


def test_a_full_disk_leaves_the_old_file(tmp_path, old_file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BriscolaError, match=r"cannot write .*file: No space left"):
        write_atomically(old_file, b"new")
    assert contents(tmp_path) == {"file": b"old"}


def test_a_second_writer_does_not_disturb_the_first(tmp_path, old_file, monkeypatch):
    def write_in_between(_):
        monkeypatch.undo()
        write_atomically(old_file, b"second")

    monkeypatch.setattr(os, "fsync", write_in_between)
    write_atomically(old_file, b"first")
    assert contents(tmp_path) == {"file": b"first"}


@posix_only
def test_a_link_and_the_permissions_survive(tmp_path, old_file):
    old_file.chmod(0o600)
    (tmp_path / "link").symlink_to(old_file)
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (old_file.read_bytes(), stat.S_IMODE(old_file.stat().st_mode)) == (b"new", 0o600)


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BriscolaError, match="not a regular file"):
        write_atomically(tmp_path / "pipe", b"new")
    assert (tmp_path / "pipe").is_fifo()


def test_a_whole_number_may_be_written_with_a_point():
    numbers = parse_json("[2.0, 2.5]", "it")
    assert (numbers, type(numbers[0])) == ([2, 2.5], int)


@pytest.mark.parametrize(("text", "message"), [(" \n", "it is empty"), ("```json\n{}\n```", "at '```json")])
def test_what_is_not_json_is_quoted(text, message):
    with pytest.raises(BriscolaError, match=message):
        parse_json(text, "it")
