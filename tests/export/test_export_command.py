import shutil
import subprocess
import sys

import onnx
import pytest

from briscola_env.agents.registry import checkpoint_of, level_path
from briscola_env.app.cli import main
from briscola_env.app.export.model import build_model


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Runs the command in a folder that holds one checkpoint, and gives its exit status or message."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(level_path("easy", 4), "four.safetensors")

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["briscola", "export", *arguments.split()])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code

    return run


@pytest.mark.parametrize(
    ("arguments", "level", "players"),
    [
        ("expert", "expert", 2),
        ("standard --players 4", "standard", 4),
        ("four.safetensors", "easy-v1", 4),
        ("four.safetensors --players 4", "easy-v1", 4),
    ],
)
def test_it_writes_the_network_asked_for(export, capsys, arguments, level, players):
    assert export(f"{arguments} --onnx model.onnx") == 0
    assert onnx.load("model.onnx") == build_model(checkpoint_of(level, players))
    assert f"for {players} players" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("heuristic --onnx m.onnx", "has no network"),
        ("exprt --onnx m.onnx", "did you mean 'expert'?"),
        ("gone.safetensors --onnx m.onnx", "gone.safetensors does not exist"),
        ("easy --players 3 --onnx m.onnx", "must be 2 or 4, not 3"),
        ("four.safetensors --players 2 --onnx m.onnx", "trained for 4 players, not 2"),
        ("easy --onnx nowhere/m.onnx", "cannot write nowhere/m.onnx"),
        ("easy --onnx .", "cannot write ."),
        ("four.safetensors --onnx four.safetensors", "is a checkpoint's name"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(export, tmp_path, arguments, cause):
    message = export(arguments)
    assert message.startswith("error: ")
    assert cause in message
    assert "\n" not in message
    files = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert files == {"four.safetensors": level_path("easy", 4).read_bytes()}


@pytest.mark.parametrize("arguments", ["five.safetensors", "expert --players 5"])
def test_a_network_of_chiamata_is_refused_by_name(export, tmp_path, arguments):
    shutil.copy(level_path("easy", 5), "five.safetensors")
    message = export(f"{arguments} --onnx m.onnx")
    assert message.startswith(f"error: {arguments.split()[0]}: a Chiamata network cannot be exported")
    assert not (tmp_path / "m.onnx").exists()


def test_it_needs_no_torch(tmp_path):
    script = "import sys; sys.modules['torch'] = None; from briscola_env.app.cli import main; main()"
    subprocess.run(
        [sys.executable, "-c", script, "export", "easy", "--onnx", tmp_path / "m.onnx"], check=True
    )
    onnx.checker.check_model(tmp_path / "m.onnx")
