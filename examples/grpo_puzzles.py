"""Train a language model on fresh puzzles with TRL's GRPO, and score it on pinned ones before and after."""

import argparse

import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import GRPOConfig, GRPOTrainer

from briscola_env import text_agent
from briscola_env.agents import puzzles, solve

ANSWERS_A_PUZZLE = 8


def chat(prompt):
    return [{"role": "user", "content": prompt}]


def as_agent(model, tokenizer, arguments):
    """It gives the model's likeliest answer."""

    @torch.autocast(model.device.type, torch.bfloat16, enabled=arguments.bf16)
    def ask(prompt):
        inputs = tokenizer.apply_chat_template(chat(prompt), add_generation_prompt=True, return_tensors="pt")
        written = model.eval().generate(
            **inputs.to(model.device), max_new_tokens=arguments.max_tokens, do_sample=False
        )
        return tokenizer.decode(written[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)

    return text_agent(ask, name="the model")


def trainer_for(model, tokenizer, lessons, arguments):
    def reward(completions, number, **_):
        return [lessons[at].reward(said[0]["content"]) for at, said in zip(number, completions, strict=True)]

    rows = [{"prompt": chat(puzzle.prompt), "number": number} for number, puzzle in enumerate(lessons)]
    settings = GRPOConfig(
        arguments.out,
        max_steps=arguments.steps,
        learning_rate=arguments.learning_rate,
        num_generations=ANSWERS_A_PUZZLE,
        per_device_train_batch_size=arguments.at_once,
        gradient_accumulation_steps=arguments.puzzles_a_step * ANSWERS_A_PUZZLE // arguments.at_once,
        max_completion_length=arguments.max_tokens,
        bf16=arguments.bf16,
        use_cpu=not torch.cuda.is_available(),
        activation_checkpointing=False,  # a small model has no need to trade time for memory
        logging_steps=5,
        save_total_limit=1,
    )
    return GRPOTrainer(model, reward, settings, Dataset.from_list(rows), processing_class=tokenizer)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a name or a folder")
    parser.add_argument("--out", default="runs/grpo", help="the folder for the trained model")
    parser.add_argument("--steps", type=int, default=250)
    parser.add_argument("--puzzles-a-step", type=int, default=4)
    parser.add_argument("--at-once", type=int, default=8, choices=(1, 2, 4, 8), help="answers; 1 suits a CPU")
    parser.add_argument("--scored-on", type=int, default=200, help="of the 1,000 pinned puzzles")
    parser.add_argument("--max-tokens", type=int, default=16, help="of an answer")
    parser.add_argument("--learning-rate", type=float, default=1e-5)
    parser.add_argument("--bf16", action="store_true", help="quicker on a GPU, and on some processors")
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--jobs", type=int, default=1, help="processes that make the puzzles")
    arguments = parser.parse_args()

    exam = puzzles(variant=arguments.variant)[: arguments.scored_on]
    count = arguments.steps * arguments.puzzles_a_step
    lessons = puzzles(count, variant=arguments.variant, jobs=arguments.jobs)
    tokenizer = AutoTokenizer.from_pretrained(arguments.model, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(arguments.model, dtype=torch.float32)
    trainer = trainer_for(model, tokenizer, lessons, arguments)
    agent = as_agent(trainer.model, tokenizer, arguments)
    print("Before:", solve(agent, exam))
    trainer.train()
    trainer.save_model()
    print("After:", solve(agent, exam))
