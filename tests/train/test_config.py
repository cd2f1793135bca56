import numpy as np
import pytest

from briscola_env import BriscolaError
from briscola_env.app.commands.train import gather_settings
from briscola_env.train.config import Config, checked_settings, read_settings

CLEAN = 'players = 4\ndecisions = "1.5M"\nlearning_rate = 0.01\nprecision = "float32"\n'
SETTINGS = {"players": 4, "decisions": 1_500_000, "learning_rate": 0.01, "precision": "float32"}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.upper().encode(),
        CLEAN.replace(" = ", "\N{NO-BREAK SPACE}=  ").replace('"1.5M"', '" 1.5 m "').encode(),
        CLEAN.replace("learning_rate", "learning-rate").replace('"1.5M"', "1.5e6").encode(),
        ("# perché\n" + CLEAN).encode("cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "config.toml").write_bytes(data)
    assert read_settings(tmp_path / "config.toml") == SETTINGS


@pytest.mark.parametrize("text", ["4M", "4m", "4000k", "4,000,000", "4_000_000", "4e6", "0.004B"])
def test_counts_as_people_write_them(text):
    assert checked_settings({"decisions": text}, "it") == {"decisions": 4_000_000}


def test_numpy_scalars_read_as_they_print():
    given = {"clip": np.float32(0.2), "weight_decay": np.int8(1), "decisions": np.float32(4e6)}
    given |= {"seed": np.uint64(3), "relabel_suits": np.True_, "device": np.str_("cpu")}
    expected = Config(clip=0.2, weight_decay=1.0, decisions=4_000_000, seed=3)
    assert Config(**checked_settings(given, "it")).to_toml() == expected.to_toml()


def test_a_written_config_reads_back(tmp_path):
    config = Config(init='C:\\runs\\"è"\\policy.safetensors', learning_rate=1e-5)
    (tmp_path / "config.toml").write_text(config.to_toml(), encoding="utf-8")
    assert Config(**read_settings(tmp_path / "config.toml")) == config


def test_flags_override_the_file(tmp_path):
    (tmp_path / "config.toml").write_text(CLEAN)
    settings = gather_settings(tmp_path / "config.toml", ["learning_rate=0.5"], players=2, seed=None)
    assert settings == SETTINGS | {"players": 2, "learning_rate": 0.5}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("learning_rte = 0.1", "did you mean 'learning_rate'"),
        ("players = 3", "2 or 4"),
        ("decisions = 0", "decisions must be from 1"),
        ('decisions = "lots"', "decisions must be an integer"),
        ('decisions = "1,5M"', "decisions must be an integer"),
        ("width = true", "width must be an integer"),
        ("width = 25.5", "width must be an integer"),
        ("clip = nan", "clip must be from"),
        ('precision = "bfloat"', "did you mean 'bfloat16'"),
        ("init = 3", "init must be text"),
        ("seed = 1\nSeed = 2", "twice"),
        ("decisions = 4M", "not valid TOML"),
    ],
)
def test_a_bad_setting_is_named_with_its_file(tmp_path, line, message):
    (tmp_path / "bad.toml").write_text(line)
    with pytest.raises(BriscolaError, match=rf"bad\.toml.*{message}"):
        read_settings(tmp_path / "bad.toml")


def test_an_empty_file_is_refused_rather_than_read_as_the_defaults(tmp_path):
    (tmp_path / "run.toml").write_text("\n")
    with pytest.raises(BriscolaError, match=r"run\.toml is empty"):
        read_settings(tmp_path / "run.toml")
