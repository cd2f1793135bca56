import shutil
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest
from training import SAMPLES, SHORT, command

from briscola_env import BriscolaError
from briscola_env.agents import evaluate
from briscola_env.train import scoring, train
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import Config
from briscola_env.train.curve import Point, read_curve
from briscola_env.train.plan import Plan
from briscola_env.train.ppo import Learner

CLEAN = "decisions,score,hands,low,high\n0,0.25,,,\n1500,0.5,200,0.43,0.57\n"
SVG = "{http://www.w3.org/2000/svg}"


def test_each_point_from_zero_on_has_its_hands_and_the_arenas_interval(tmp_path):
    policy = train(SHORT | {"exchange_share": 0}, out=tmp_path)
    curve = read_curve(tmp_path / "curve.csv")
    assert [point.decisions for point in curve] == [16 * 38 * rounds for rounds in range(6)]
    assert all(point.low <= point.score <= point.high for point in curve)
    last = evaluate(policy, "heuristic", hands=curve[-1].hands, seed=scoring.CURVE_SEED)
    assert curve[-1][1:5] == pytest.approx((last.score, last.hands, *last.interval), abs=1e-4)


def test_the_processes_share_a_points_hands_and_meet_often(monkeypatch):
    """So that none waits for hours, and times out, while another scores a slow opponent."""
    events = []

    @dataclass(frozen=True)
    class Second(Cluster):
        def from_main(self, make):
            return make()

        def totals(self, *numbers):
            return numbers

    monkeypatch.setattr(scoring, "deals_a_point", lambda *_: 1200)
    monkeypatch.setattr(scoring, "evaluate", lambda *a, **k: events.append(k["hands"]) or evaluate(*a, **k))
    learner = Learner(Plan(Config(**SHORT)), Second(rank=1, size=2))
    assert scoring.score(learner, stopping=lambda: events.append("met")).hands == 2400
    assert events == [600, "met", 600]
    assert scoring.score(learner, stopping=lambda: True) is None


def test_plot_draws_a_band_for_new_points_and_none_for_old_ones(tmp_path):
    odd = shutil.copytree(SAMPLES / "run-v2", tmp_path / "_a$b$ <&>")
    command("plot", SAMPLES / "run-v1", odd, "--out", tmp_path / "both.SVG")
    picture = ElementTree.parse(tmp_path / "both.SVG")
    texts = {text.text for text in picture.iter(f"{SVG}text")}
    assert {"run-v1", odd.name, "score against heuristic (%)"} <= texts
    assert sum("PolyCollection" in group.get("id", "") for group in picture.iter(f"{SVG}g")) == 1
    command("plot", odd / "curve.csv", "--out", tmp_path / "one.png")
    assert (tmp_path / "one.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").upper().encode(),
        CLEAN.replace(",", ";").replace(".", ",").encode(),
        CLEAN.replace(",", "\t").encode("utf-16"),
        b"score,low,high,hands,decisions\n0.25,,,,0.0\n0.5,0.43,0.57,200.0,1500.0\n",
        b'decisions,score,hands,low,high\n0,0.25\n"1,500",0.5,2e2,0.43,0.57\n',
        b"decisions;score;hands;low;high\n0;0,25\n1.500;0,5;200,000;0,43;0,57\n",
        ("My run\n\n" + CLEAN.replace(",", " , ") + ",,,,\n").encode(),
    ],
)
def test_a_curve_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "curve.csv").write_bytes(data)
    assert read_curve(tmp_path / "curve.csv") == [Point(0, 0.25), Point(1500, 0.5, 200, 0.43, 0.57)]


@pytest.mark.parametrize(
    ("text", "out", "message"),
    [
        (CLEAN, "out.jpg", r"a \.png or \.svg"),
        (None, "out.png", "cannot read"),
        ("a,b\n1,2\n", "out.png", "not a learning curve"),
        ("decisions,score\n", "out.png", "no points yet"),
        ("decisions,score\n0,0.5\n10,64\n", "out.png", "line 3: .*a score from 0 to 1"),
        ("decisions,score\n1.5,0.5\n", "out.png", "line 2: .*a whole number"),
        ("decisions,score\n0,nan\n", "out.png", "line 2"),
    ],
)
def test_plot_refuses_what_it_cannot_draw(tmp_path, text, out, message):
    if text:
        (tmp_path / "curve.csv").write_text(text)
    with pytest.raises(BriscolaError, match=message):
        command("plot", tmp_path, "--out", tmp_path / out)
    assert not (tmp_path / out).exists()
