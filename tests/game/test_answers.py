"""`read_answer`: what it must read, and above all what it must not."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from briscola_env import BriscolaError, Game, View, action_text, read_answer
from briscola_env.game.answers.prompt import prompt_for
from briscola_env.game.view import options_of


def view_with(hand, moves, **table):
    return View.from_dict({"seat": 0, "hand": hand.split(), "moves": moves, **table})


CLASSIC = {"num_players": 2, "trump_exchange": True, "turned_up": "KS"}
CHIAMATA = {"hand": "AS 3S 7S 2H KH 5C 6C JD", "variant": "chiamata", "dealer": 4}
FOLLOWING = view_with("AS 3D KH", ["KD"], dealer=0, **CLASSIC)
LEADING = view_with("AH 2S 7S", [], dealer=1, **CLASSIC)
BIDDING = view_with(moves=[], **CHIAMATA)
CALLING = view_with(moves=["bid K", *["pass"] * 4], **CHIAMATA)


def read(answer, view=FOLLOWING):
    action = read_answer(answer, view)
    return None if action is None else action_text(action)


@pytest.mark.parametrize(
    "answer",
    [
        *["AS", " as\r\n", "AS.", "**AS**", "`AS`", "[AS]", "(AS)", "<AS>", '"AS"', "_AS_", "A♠️", "1. AS"],
        *["Ace of spades.", "The Ace of Spades!", "asso di spade", "the ace", "```\nAS\n```", "AS<|im_end|>"],
        "AS (ace of spades, trump, 11 points)",
        "The ace of spades (AS).",
        "I play **AS**.",
        "I'll play the ace of trumps.",
        "I’m going to play my ace.",
        "I play as",
        "I would play AS to take the KD.",
        "I choose to play the card AS because 3D and KH are worth keeping.",
        "I have decided to play AS rather than 3D.",
        "I will play:\n\n**AS**",
        "I play AS, not 3D.",
        "I play AS and keep KH for later.",
        "I play AS. 3D is too valuable.",
        "I think I should go with AS.",
        "Sure! I'd like to play AS.",
        "You should play AS.",
        "Play AS.",
        "Playing AS.",
        "AS is the best move.",
        "AS it is.",
        "AS - it takes the trick.",
        "AS\n\nExplanation: 3D would also do, and KH gives away points.",
        "Gioco l'asso di spade.",
        "Juego el as de espadas.",
        "Move: AS",
        "**My move:** As",
        "Answer: I play AS",
        "Here is my move:\n\nAS",
        "## Answer\nAS",
        "The best card to play in this situation is AS.",
        "My answer is AS.\n\nKH would give away points.",
        "What should I play? AS.",
        "Seat 1 played KD, so I play AS.",
        "Since seat 1 led KD, I'll take it with AS.",
        "If I play KH I lose the trick, so I play AS.",
        "I would play 3D, but it is worth too much. I play AS.",
        "I could play 3D or AS.\n\nAS",
        "KH loses and 3D is risky. Therefore, AS.",
        *["Not 3D. AS.", "Rather than 3D, I play AS.", "3D might be better, but I play AS.", "move=AS"],
        *["I recommend playing AS.", "The card I'll play is AS.", "I might regret it, but final answer: AS"],
        "~~3D~~ AS",
        "3D... no, AS.",
        "I play 3D. Wait, that is a waste. I play AS.",
        "I play KH. That would be a mistake. I play AS.",
        "Final answer: AS",
        "FINAL ANSWER: as",
        "**Final Answer:**\n\n**AS** (ace of spades)",
        "### Final answer\n\nAS",
        "Final answer: I play the ace of spades.",
        "My final answer is AS, since KH or 3D would cost more.",
        "Final answer: AS\n\nThis keeps 3D, and KH can go later.",
        "Final answer: AS. I thought of KH, but that would be a mistake.",
        "Final answer: AS (I also considered 3D)",
        "Final answer: AS\nFinal answer: AS",
        "Final answer: 3D. No, wait. Final answer: AS",
        "Final answer: 3D\nActually, I play AS.",
        "Final answer: <move>\nFinal answer: AS",
        "Move: 3D\nMove: KH\nFinal answer: AS",
        "- 3D: wins\n- KH: loses\n- AS: wins\n\nFinal answer: AS",
        "Risposta finale: asso di spade",
        r"\boxed{AS}",
        r"Final answer: AS \boxed{AS}",
        r"Move: 3D. The other is AS: \boxed{AS}",
        r"3D is tempting. The answer is $\boxed{\text{AS}}$.",
        r"Final answer: \[ \boxed{A\spadesuit} \]",
        r"Final Answer: The final answer is $\boxed{AS}$. I hope it is correct.",
        "<answer>\nAS\n</answer>",
        "I could play 3D. <move>AS</move> Good luck!",
        '{"move": "AS"}',
        '```json\n{"why": "I play 3D. Final answer: KH", "Move": "AS", "rejected": {"move": "3D"}}\n```',
        '{"action": "play", "card": "ace of spades"}',
        '{"name": "play", "arguments": {"card": "AS"}}',
        "{'move': 'AS'}",
        "<think>Final answer: 3D</think>AS",
        "I play 3D, or not.\n</think>\n\nAS",
        "<reasoning>I play KH</reasoning><answer>AS</answer>",
        "[THINK]3D[/THINK]AS",
        "<|channel|>analysis<|message|>3D<|end|><|channel|>final<|message|>AS",
    ],
)
def test_a_choice_is_read_however_it_is_put(answer):
    assert read(answer) == "AS"


@pytest.mark.parametrize(
    "answer",
    [
        *[None, "", " \n", "39", "7C", "pass", "a spade", "I play a spade.", "I play a trump.", "\ue027"],
        "As a language model, I cannot play.",
        "Ah! A hard one.",
        "AS AN AI, I HOLD NO CARDS",
        "I play as seat 0.",
        "AS or 3D",
        "AS, 3D",
        "AS/3D",
        "AS 3D",
        "AS\n3D",
        "[AS, 3D]",
        "AS and KH",
        "AS?",
        "AS (ace of hearts)",
        *["Not AS.", "Anything but AS.", "I won't play AS.", "Don't play AS", "Never AS!", "Non gioco AS."],
        *["I keep AS.", "AS is too valuable.", "AS would be a mistake", "AS (too valuable)", "AS? No."],
        *["I have AS.", "Worst move: AS", "Cards to keep:\nAS", "## Keep\nAS", "Seat 1's move: AS"],
        "Which card must I keep? AS.",
        "The best card is AS.",
        "I could play AS.",
        "Maybe I play AS.",
        "Normally, I play AS.",
        "Should I play AS?",
        "If I play AS, I win the trick.",
        "If he leads trumps, I play AS.",
        "I play AS if he leads trumps.",
        "I will play AS later.",
        "In this case, next turn, I play AS.",
        "I would play AS, but it is too valuable.",
        "I could keep KH and throw AS.",
        "I don't think I should play AS.",
        "I don't think the best move is AS.",
        'You might say "I play AS".',
        "Option 1: I play AS.",
        "Options:\n1. AS",
        "My cards:\nAS\n3D",
        "**AS**\nToo valuable to spend here.",
        "**AS**\nIt is too dear.\n\n**3D**\nIt wins the trick.",
        "I play AS. I play 3D.",
        "I play AS, and lose my best trump. The safe one is 3D.",
        "I play AS. No, wait.",
        "I play AS. Hmm, let me think about",
        "I play AS and then",
        "I play AS... no, the other one.",
        "I play AS. I can't play AS, though.",
        "I play AS. Final answer: 7C",
        "I play AS. Final answer: none",
        "I play AS. Final answer:",
        "I play AS. Final answer: 3D or KH",
        "Final answer: not AS",
        "Final answer: AS or maybe 3D",
        "Final answer: AS (or 3D)",
        "Final answer: AS, 3D, KH",
        "Final answer: AS. Or 3D.",
        "Final answer: AS if he has no trump, otherwise 3D",
        "Final answer: AS is wrong",
        "Final answer: AS\nFinal answer: 3D",
        "Final answer: AS. Sorry, I meant the other one.",
        "Final answer: AS. Playing 3D would be better.",
        "Final answer: AS. I play 3D.",
        "Final answer: AS\n\nEdit: 3D",
        "Final answer: AS. Make that 3D.",
        "I doubt my final answer is AS.",
        *["I pick AS to keep.", "Case A - I play AS.", "Move: AS. Maybe the final answer is 3D."],
        "Final answer: 10 of swords",
        'I should write, for example, "Final answer: AS".',
        "Seat 1's final answer: AS",
        r"Not \boxed{AS}",
        r"\boxed{AS} or \boxed{3D}",
        "<answer>AS</answer> would be wrong.",
        '{"move": null, "reason": "I play AS"}',
        '{"avoid": "AS"}',
        '{"action": "keep", "card": "AS"}',
        '{"move": ["AS", "3D"]}',
        '[{"move": "AS"}, {"move": "3D"}]',
        '{"reasoning": "Move: AS',
        "<think>Final answer: AS",
        "<think>Final answer: AS</think>",
        "AS <think>or is it",
    ],
)
def test_nothing_is_read_where_nothing_is_plainly_chosen(answer):
    assert read(answer) is None


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("I keep AH and throw the 2 of spades", "2S"),
        ("Ace of hearts.", "AH"),
        ("Ah, I see. I lead 7S.", "7S"),
        ("x2 (exchange 2S for the face-up KS)", "x2"),
        ("Final answer: X7, then KS", "x7"),
        ("I exchange the 7 of spades for the king of spades.", "x7"),
        ("I swap my 2.", "x2"),
        ('{"action": "exchange", "card": "2S"}', "x2"),
        ("I exchange.", None),
        ("I exchange AH.", None),
        ("I play 2S (x2)", None),
        ("Final answer: 2S, to swap it for the face-up card", None),
    ],
)
def test_the_exchange_is_told_from_its_cards(answer, move):
    assert read(answer, LEADING) == move


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        *[("Too strong to pass. Bid K", "bid K"), ("Too strong to pass. Final answer: **Bid K**.", "bid K")],
        ("Bid K.", "bid K"),
        ("I bid the king.", "bid K"),
        ("I'll bid a king", "bid K"),
        ("Bid: K", "bid K"),
        *[("My bid is K.", "bid K"), ("Final answer: K", "bid K"), ("Chiamo il re.", "bid K")],
        *[("I bid A because I am strong.", "bid A"), ("I bid 3", "bid 3"), ("I bid K at 61.", "bid K")],
        *[("I pass.", "pass"), ("I will not bid K. Pass.", "pass"), ("I have to pass", "pass")],
        *[("bid 2 at **70**", "bid 2 at 70"), ("I bid 2 with a target of 70 points.", "bid 2 at 70")],
        *[("Bid 2.\nTarget: 70", "bid 2 at 70"), ('{"bid": 2, "target": 70}', "bid 2 at 70")],
        *[("Final answer: 2 at 70", "bid 2 at 70"), ("bid 2 (70)", "bid 2 at 70"), ("I bid 2.", "bid 2")],
        *[("I bid 2 at 65, yes: bid 2 at 65.", "bid 2 at 65"), ('{"action": "bid", "rank": "Q"}', "bid Q")],
        ("Too strong to pass, bid K", "bid K"),
        *[("Too strong to pass.", None), ("I won't pass.", None), ("I bid a low card.", None)],
        ("I bid as high as I can.", None),
        ("bid K at 70", None),
        ("bid 2 at 130", None),
        ("bid 2 at", None),
        *[("bid 2 at 7", None), ("bid 2 at seventy", None), ("I bid 2, aiming for 70.", None)],
        *[("bid 2 at 65 or 66", None), ("bid 2 at 65-70", None), ("I bid 2 of hearts", None)],
        *[("pass, bid A, bid 3", None), ("I'll pass the turn to think", None), ("call H", None)],
    ],
)
def test_the_auction(answer, move):
    assert read(answer, BIDDING) == move


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        *[("Call H.", "call H"), ("I call spades as trumps.", "call S"), ("Final answer: hearts", "call H")],
        ("Clubs.", "call C"),
        ("I hold KH, so I won't call H. I call S.", "call S"),
        ("Hearts are weak.", None),
    ],
)
def test_the_call(answer, move):
    assert read(answer, CALLING) == move


@st.composite
def positions(draw):
    table = draw(st.sampled_from([{"trump_exchange": True}, {"num_players": 4}, {"variant": "chiamata"}]))
    game = Game(seed=draw(st.integers(0, 999)), **table)
    rng = random.Random(draw(st.integers(0, 999)))
    for _ in range(draw(st.integers(0, 25))):
        game.play(rng.choice(game.legal_actions[-8:]))
    return game.view(game.turn)


MENTIONS = st.sampled_from(
    [
        *["{} is tempting.", "I could go with {}.", "What about {}?", "Not {}.", "If I choose {}, I lose."],
        *["**{}** is too risky.", "- {}: weak", "I considered {}.", "The worst move is {}.", "Avoid {}!"],
        *["<think>Final answer: {}</think>", "I would choose {}, but it is unsafe.", "Later I may need {}."],
    ]
)
FINALS = st.sampled_from(
    [
        *["Final answer: {}", "**Final answer:** {}.", "My final answer is `{}`.", "<answer>{}</answer>"],
        *["$\\boxed{{{}}}$.", '{{"move": "{}"}}', "Answer: [{}].", "My move: **{}**."],
    ]
)


@settings(max_examples=200)
@given(view=positions(), data=st.data())
def test_a_move_that_is_only_mentioned_never_beats_the_final_one(view, data):
    final = data.draw(st.sampled_from(view.legal_actions) | st.integers(0, 115))
    others = st.sampled_from(
        [action_text(action) for action in view.legal_actions if action != final] or ["it"]
    )
    before, after = (
        data.draw(st.lists(st.builds(str.format, MENTIONS, others), max_size=4)) for _ in range(2)
    )
    answer = "\n".join([*before, data.draw(FINALS).format(action_text(final)), *after])
    assert read_answer(answer, view) == (final if final in view.legal_actions else None)
    assert read_answer("\n".join(before + after), view) is None


@given(view=positions(), noise=st.lists(st.text(max_size=20), min_size=2, max_size=2), data=st.data())
def test_no_noise_turns_a_final_answer_into_another_move(view, noise, data):
    final, other = (data.draw(st.sampled_from(view.legal_actions)) for _ in range(2))
    answer = f"{noise[0]} {action_text(other)}\nFinal answer: {action_text(final)}.\n{noise[1]}"
    assert read_answer(answer, view) in (final, None)


@settings(max_examples=20)
@given(view=positions())
def test_the_prompt_said_back_is_no_move_but_each_of_its_moves_is(view):
    prompt = prompt_for(view, options_of(view))
    assert read_answer(prompt, view) is None
    for action in view.legal_actions[-3:]:
        assert read_answer(f"{prompt}\nFinal answer: {action_text(action)}", view) == action


def test_a_small_models_real_answers():
    """SmolLM2-135M-Instruct's, to three wordings of the question. The moves are model-labelled."""
    lines = (Path(__file__).parents[1] / "samples" / "answers.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, lines):
        assert read(case["answer"], View.from_dict(case["view"])) == case["move"], case["answer"]


@pytest.mark.parametrize(
    "phrase", ["AS ", "I play 3D, ", "so, ", "\n", " ", "{", "Final answer: ", "bid ", "a"]
)
def test_a_model_that_repeats_itself_at_length_is_still_read(phrase):
    assert read(f"{phrase * 1000}.\nFinal answer: KH") == "KH"


def test_a_seat_that_is_off_turn_has_no_move():
    assert read_answer("AS", view_with("AS 3D KH", [], dealer=0, **CLASSIC)) is None


def test_what_is_not_text_or_not_a_view_is_refused():
    with pytest.raises(BriscolaError, match="an answer must be text or None"):
        read_answer([{"content": "AS"}], FOLLOWING)
    with pytest.raises(BriscolaError, match="must be a View"):
        read_answer("AS", FOLLOWING.to_dict())
