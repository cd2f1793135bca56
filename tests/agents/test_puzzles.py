"""Making puzzles, keeping them in files, and putting them to agents."""

import json
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

from briscola_env import BriscolaError, Game, View, action_text, text_agent
from briscola_env.agents import Agent, Puzzle, Solved, puzzles, solve
from briscola_env.agents.puzzle import pinned
from briscola_env.agents.puzzle.files import read_puzzles
from briscola_env.agents.puzzle.making import Series
from briscola_env.agents.puzzle.obvious import obvious_moves
from briscola_env.game.options import Options

CHECKOUT = Path(__file__).parents[2]
SAMPLE = CHECKOUT / "tests" / "samples" / "puzzles-v1.jsonl"


def made_up(*values, seed=0):
    """An opening lead, with these values for its three cards."""
    game = Game(seed=seed)
    return Puzzle(game.view(game.turn), dict(zip(game.legal_actions, values, strict=True)))


class Answers(Agent):
    def __init__(self, *answers):
        self.answers = iter(answers)

    def act(self, view):
        if isinstance(answer := next(self.answers), BaseException):
            raise answer
        return view.legal_actions[answer] if isinstance(answer, int) else answer


@pytest.fixture(scope="module")
def thirty():
    return puzzles(30, seed=3)


@pytest.mark.parametrize(
    ("table", "count", "stages", "lead"),
    [
        ({"num_players": 4}, 3, {"opening", "middle", "ending"}, 0.03),
        ({"variant": "chiamata"}, 5, {"bid", "call", "opening", "middle", "ending"}, 0.06),
    ],
)
def test_every_stage_has_puzzles_whose_best_move_is_clear(table, count, stages, lead):
    made = puzzles(count, **table)
    assert {puzzle.stage for puzzle in made} == stages
    for puzzle in made:
        assert tuple(puzzle.values) == puzzle.view.legal_actions
        assert sorted(map(puzzle.cost, puzzle.values))[1] > lead - 1e-4


def test_every_tenth_puzzle_defeats_the_obvious_moves(thirty):
    is_obvious = [puzzle.best in obvious_moves(puzzle.view) for puzzle in thirty]
    assert any(is_obvious)
    assert not any(is_obvious[9::10])


def test_the_obvious_cards_are_the_cheapest_the_lowest_and_the_cheapest_that_takes():
    view = View(2, False, dealer=0, seat=0, turned_up="7S", hand=["4H", "AD", "2S"], moves=["KD"])
    assert sorted(map(action_text, obvious_moves(view))) == ["2S", "4H"]
    view = View(2, False, dealer=1, seat=0, turned_up="7S", hand=["KH", "AD", "2S"], moves=[])
    assert sorted(map(action_text, obvious_moves(view))) == ["2S", "KH"]


def test_another_search_finds_the_same_moves_and_chance_does_not(thirty):
    assert solve("expert", thirty, seed=9).solved >= 0.8
    assert solve("random", thirty).solved < 0.65


def test_a_seed_gives_one_series_in_any_number_of_processes(thirty):
    told = []
    assert puzzles(4, seed=3, jobs=2, progress=told.append) == thirty[:4]
    assert told == [1] * 4
    assert len({puzzle.view for puzzle in [*thirty, *puzzles(2, seed=4)]}) == 32


def test_a_pinned_set_has_deals_of_its_own():
    assert Series(Options(), set_number=1).puzzle(0).view not in [puzzles(1, seed=n)[0].view for n in (0, 1)]


def test_a_reward_falls_with_the_cost_and_is_least_for_no_move():
    puzzle = made_up(0.2, 0.9, 0.87)
    answers = [f"I play **{action_text(action)}**." for action in puzzle.values]
    assert [puzzle.reward(answer) for answer in answers] == pytest.approx([0.03 / 0.73, 1, 0.5])
    assert [puzzle.reward(answer) for answer in (None, "pass", f"Not {action_text(puzzle.best)}.")] == [
        -1
    ] * 3


def test_an_illegal_answer_is_counted_and_costs_what_the_worst_move_does():
    result = solve(Answers(1, 2, "x7", None), [made_up(0.2, 0.9, 0.8)] * 4)
    assert (result.solved, result.illegal) == (0.25, 2)
    assert result.costs.tolist() == pytest.approx([0, 0.1, 0.7, 0.7])
    assert result.interval[0] < result.cost == pytest.approx(0.375)
    assert str(result.by_stage) == "{'opening': <Answers: solved 25.0% of 4, cost 0.375>}"
    assert str(result).startswith("Answers solved 25.0% of 4 puzzles. Mean cost in chance of winning: 37.5%")


def test_a_text_agent_is_asked_the_puzzles_prompts_many_at_a_time(thirty):
    best, sizes = {puzzle.prompt: action_text(puzzle.best) for puzzle in thirty}, []

    def ask(prompts):
        sizes.append(len(prompts))
        return [f"Final answer: {best[prompt]}" for prompt in prompts]

    result = solve(text_agent(ask, batched=True), thirty)
    assert (result.solved, result.cost, result.illegal, sizes) == (1, 0, 0, [30])
    assert result.interval[1] > 0, "thirty right answers do not prove that all would be"


def test_an_agent_that_remembers_meets_each_puzzle_afresh():
    class OneMove(Agent):
        def act(self, view):
            raise AssertionError

        def new_hand(self):
            return Answers(1)

    assert solve(OneMove(), [made_up(0.2, 0.9, 0.8)] * 3).solved == 1


def test_a_factorys_agent_that_draws_from_python_answers_alike_for_one_seed(tmp_path, monkeypatch):
    source = "import random\nclass Dice:\n    def act(self, view): return random.choice(view.hand)"
    (tmp_path / "puzzled.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    first, again, other = (solve("puzzled:Dice", [made_up(0, 1, 0)] * 20, seed=seed) for seed in (1, 1, 2))
    assert first.actions == again.actions != other.actions


def test_the_stages_add_up_to_the_whole(thirty):
    result = solve("greedy", thirty)
    stages = result.by_stage
    assert [(stage, len(part.puzzles)) for stage, part in stages.items()] == [
        (stage, 10) for stage in ("opening", "middle", "ending")
    ]
    assert np.mean([part.cost for part in stages.values()]) == pytest.approx(result.cost)
    assert json.loads(json.dumps(result.to_dict()))["by_stage"]["middle"]["solved"] == stages["middle"].solved


@pytest.mark.parametrize(("count", "errs"), [(50, 0.5), (200, 0.1)])
def test_the_intervals_cover_the_truth(count, errs):
    """Costs have a long tail, as real ones do. Of 400 trials, 95% is 380, and 368 is 2.75 errors fewer."""
    rng = np.random.default_rng(0)
    losses = np.minimum(0.03 + rng.lognormal(-2.8, 1, 300), 1)
    population, covered = [made_up(1, 1 - loss, 0) for loss in losses.tolist()], np.zeros(3)
    for _ in range(400):
        asked = tuple(population[at] for at in rng.integers(300, size=count))
        one, other = (
            Solved(
                "", asked, tuple(asked[0].view.hand[wrong] for wrong in (rng.random(count) < share).tolist())
            )
            for share in (errs, errs / 2)
        )
        intervals = one.solved_interval, one.interval, one.less(other)[1]
        truths = 1 - errs, errs * losses.mean(), errs / 2 * losses.mean()
        covered += [low <= truth <= high for (low, high), truth in zip(intervals, truths, strict=True)]
    assert all(368 <= times < 400 for times in covered), covered


def test_a_stopped_solve_keeps_its_answers():
    with pytest.raises(KeyboardInterrupt) as stop:
        solve(Answers(1, 0, KeyboardInterrupt()), [made_up(0.2, 0.9, 0.8)] * 5)
    (partial,) = stop.value.results
    assert (len(partial.puzzles), partial.solved) == (2, 0.5)


@pytest.mark.parametrize("lost", [0, 1, 500])
def test_stopped_making_keeps_its_puzzles_and_goes_on_from_the_file(thirty, tmp_path, lost):
    def stop_at_two(_):
        if len(path.read_bytes().splitlines()) == 2:
            raise KeyboardInterrupt

    path, told = tmp_path / "puzzles.jsonl", []
    with pytest.raises(KeyboardInterrupt) as stop:
        puzzles(3, seed=3, out=path, progress=stop_at_two)
    assert stop.value.results == read_puzzles(path) == thirty[:2]
    path.write_bytes(path.read_bytes()[: -lost or None])  # as a full disk leaves it
    assert puzzles(3, seed=3, out=path, progress=told.append) == read_puzzles(path) == thirty[:3]
    assert told == ([1, 1, 1] if lost > 1 else [2, 1])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE.read_text(), "seed 5, number 0.*name a new file"),
        ("My notes", "line 1 of"),
        ('{"a": 1}', "no puzzle"),
    ],
    ids=["another series", "text", "other JSON"],
)
def test_a_file_of_something_else_is_left_as_it_is(tmp_path, content, cause):
    (path := tmp_path / "mine").write_text(content)
    with pytest.raises(BriscolaError, match=cause):
        puzzles(9, seed=5, out=path)
    assert path.read_text() == content


def test_the_first_version_of_the_file_opens_as_people_save_it(tmp_path):
    lines = SAMPLE.read_text().splitlines()
    saved = "\ufeff" + "\r\n\r\n".join(lines).replace('"values"', '"Values "')
    (path := tmp_path / "saved.jsonl").write_bytes(saved.encode())
    for puzzle, fields in zip(read_puzzles(path), map(json.loads, lines), strict=True):
        assert puzzle.to_dict() | {"prompt": ""} == fields | {"prompt": ""}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2, "hint": ""}, "version 2, newer than"),
        ({"format": "briscola-record"}, "no puzzle"),
        ({"values": [0.5, 0.1]}, "3 moves, but 2 values"),
        ({"values": [0.5, 0.5, 0.1]}, "one move that is better"),
        ({"values": [0.5, "0.2", 0.1]}, "must be chances or game points"),
        ({"values": [0.5, float("nan"), 0.1]}, "must be chances or game points"),
        ({"moves": ["pass", "x2", "x7"]}, "a value for each"),
        ({"view": None}, "the view must be an object"),
    ],
)
def test_a_damaged_line_is_refused_by_its_number(tmp_path, change, cause):
    line = made_up(0.2, 0.9, 0.8).to_dict()
    (path := tmp_path / "puzzles.jsonl").write_text(f"{json.dumps(line)}\n{json.dumps(line | change)}\n")
    with pytest.raises(BriscolaError, match=f"line 2 of .*{cause}"):
        solve("greedy", path)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: puzzles(0), "from 1 to 1000000"),
        (lambda: puzzles(2, seed=-1), "seed must be at least 0"),
        (lambda: puzzles(2, num_players=3), "must be 2 or 4"),
        (lambda: puzzles(seed=1), "say how many"),
        (lambda: puzzles(1, out=CHECKOUT), "not a regular file"),
        (lambda: puzzles(1, out=CHECKOUT / "absent" / "puzzles.jsonl"), "cannot write"),
        (lambda: solve("greedy", []), "there are none"),
        (lambda: solve("greedy", SAMPLE), "for 2 players and 4 players and Chiamata"),
        (lambda: solve("greedy", [made_up(0, 1, 0).to_dict()]), "must be a Puzzle"),
        (lambda: solve("greedy", CHECKOUT / "absent"), "cannot read"),
        (
            lambda: solve("greedy", [made_up(0, 1, 0)]).less(solve("greedy", [made_up(1, 0, 0)])),
            "same puzzles",
        ),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(BriscolaError, match=cause):
        call()


def run_script(path, monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", [path, *map(str, arguments)])
    runpy.run_path(str(CHECKOUT / path), run_name="__main__")


def test_the_script_pins_a_set_once_and_the_package_loads_it(tmp_path, monkeypatch):
    monkeypatch.setattr(pinned, "FOLDER", tmp_path)
    arguments = 2, "--count", 3, "--effort", 4, "--work", tmp_path / "work"
    run_script("scripts/pin_puzzles.py", monkeypatch, *arguments)
    assert puzzles() == read_puzzles(tmp_path / "work" / "puzzles-1-2p.jsonl") == [*solve("greedy").puzzles]
    assert puzzles()[2].source.startswith("2 players, set 1, number 2, judged by expert-v")
    with pytest.raises(SystemExit, match="never changes"):
        run_script("scripts/pin_puzzles.py", monkeypatch, *arguments)


def test_the_benchmark_finds_that_the_best_move_gains_when_played_out(monkeypatch, capsys):
    run_script("benchmarks/puzzles.py", monkeypatch, "random", "heuristic", "--count", 12, "--hands", 100)
    said = capsys.readouterr().out
    assert float(said.partition("Played out by expert:0: ")[2].split()[0]) > 0
    assert "random from heuristic: " in said
