"""The libraries that train language models take our puzzles."""

import runpy
import sys
from pathlib import Path

import pytest

from briscola_env import action_text
from briscola_env.agents import Puzzle, puzzles

pytest.importorskip("trl")
import datasets
import tokenizers
import transformers

SCRIPT = str(Path(__file__).parents[2] / "examples" / "grpo_puzzles.py")


def save_tiny_model(folder):
    """Its only words are the cards, so that some of its one-word answers are legal."""
    words = {word: number for number, word in enumerate([*map(action_text, range(40)), "<unk>", "<end>"])}
    splitter = tokenizers.Tokenizer(tokenizers.models.WordLevel(words, "<unk>"))
    splitter.pre_tokenizer = tokenizers.pre_tokenizers.Split(tokenizers.Regex("[2-7JQKA][DHCS]"), "isolated")
    template = "{% for message in messages %}{{ message.content }}{% endfor %}"
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=splitter, eos_token="<end>", pad_token="<end>", chat_template=template
    ).save_pretrained(folder)
    transformers.set_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    model = transformers.LlamaForCausalLM(transformers.LlamaConfig(vocab_size=len(words), **sizes))
    model.save_pretrained(folder)
    return model


def test_two_steps_of_grpo_change_a_model_by_the_puzzles_rewards(tmp_path, monkeypatch, capsys):
    before = save_tiny_model(tmp_path / "tiny")
    options = f"--model {tmp_path}/tiny --out {tmp_path}/out --steps 2 --scored-on 3 --max-tokens 1"
    monkeypatch.setattr(sys, "argv", [SCRIPT, *options.split()])
    trainer = runpy.run_path(SCRIPT, run_name="__main__")["trainer"]
    assert trainer.state.global_step == 2
    assert -1 < trainer.state.log_history[-1]["reward"] < 0  # a few of the forty cards are legal
    after = transformers.AutoModelForCausalLM.from_pretrained(tmp_path / "out")
    assert not after.lm_head.weight.equal(before.lm_head.weight)
    said = capsys.readouterr().out
    assert ("Before: the model solved" in said, "After: the model solved" in said) == (True, True)


def test_a_file_of_puzzles_is_a_data_set(tmp_path):
    made = puzzles(2, variant="chiamata", out=tmp_path / "puzzles.jsonl")  # a bid, and a card
    rows = datasets.load_dataset(
        "json", data_files=str(tmp_path / "puzzles.jsonl"), split="train", cache_dir=tmp_path
    )
    assert [Puzzle.from_dict(row) for row in rows] == made
    assert list(rows["prompt"]) == [puzzle.prompt for puzzle in made]
