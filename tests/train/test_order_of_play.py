import sys
from pathlib import Path
from types import SimpleNamespace

from training import command

from briscola_env.train import run


def test_the_experiment_runs_at_toy_size(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(Path(__file__).parents[2])
    monkeypatch.syspath_prepend("benchmarks")
    import order_of_play

    def in_this_process(arguments):
        status = command(*arguments, "--set=width=8", "--set=minibatches=1").exit_code
        return SimpleNamespace(wait=lambda: status)

    monkeypatch.setattr(order_of_play, "start", in_this_process)
    monkeypatch.setattr(order_of_play, "SEEDS", (1, 2))
    sizes = ["--decisions=400", "--short=1", "--hands-per-round=8", "--hands=4"]
    for step in ("cost", "train", "compare"):
        monkeypatch.setattr(sys, "argv", ["order_of_play.py", step, str(tmp_path), *sizes])
        order_of_play.main()
    printed = capsys.readouterr().out
    assert "The ratio by round" in printed
    assert "recurrent-short against built-in" in printed
    rounds = {arm: run.load_run(tmp_path / f"{arm}-2").progress.rounds for arm in order_of_play.ACTORS}
    assert rounds == {"built-in": 2, "recurrent": 2, "recurrent-short": 1}
