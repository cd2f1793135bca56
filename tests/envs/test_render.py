import re

import numpy as np
import pytest
from envs.playing import chiamata_after, play_aec, play_real
from naive_chiamata import random_hand

import briscola_env


def dealt(deck=range(40), **options):
    env = briscola_env.env(**options)
    env.reset(options={"deck": deck, "dealer": 1})
    return env


def cards_shown(env):
    return set(re.findall(r"\b[24567JQK3A][DHCS]\b", env.render()))


def test_text_shows_one_hand_unless_asked_for_all():
    assert cards_shown(dealt(render_mode="ansi")) == {"QD", "2D", "5D", "7D"}
    assert cards_shown(dealt(render_mode="ansi", render_seat=1)) == {"QD", "4D", "6D", "JD"}
    assert len(cards_shown(dealt(render_mode="ansi", render_hidden=True))) == 7


def test_text_shows_the_table_and_a_card_taken_face_up():
    env = dealt(render_mode="ansi", trump_exchange=True, best_of=3)
    env.step(40)
    env.step(2)
    assert env.render().splitlines() == [
        "trump D   face up 2D   stock 34",
        "  player_0   QD ??      table 5D   last trick --   points 0   hands won 0",
        "> player_1   4D 6D JD   table --   last trick --   points 0   hands won 0",
    ]


def test_a_picture_tells_every_card_apart_and_draws_hidden_ones_only_when_asked():
    def pictures(position, **options):
        seen = set()
        for card in range(6, 40):
            deck = list(range(40))
            deck[position], deck[card] = deck[card], deck[position]
            seen.add(dealt(deck, render_mode="rgb_array", **options).render()[:, :300].tobytes())
        return len(seen)

    assert (pictures(0), pictures(1), pictures(1, render_hidden=True)) == (34, 1, 34)


def test_pictures_keep_one_size_through_a_match():
    env = dealt(render_mode="rgb_array", num_players=4, best_of=1)
    while play_aec(env, np.random.default_rng(0), 3):
        assert env.render().shape == (352, 576, 3)


def test_human_mode_prints_by_itself(capsys):
    dealt(render_mode="human").step(0)
    assert capsys.readouterr().out.count("trump D") == 2


def test_rendering_with_no_mode_warns():
    with pytest.warns(UserWarning, match="render_mode"):
        assert dealt().render() is None


def test_chiamatas_text_follows_the_auction_the_call_and_the_result():
    def lines(moves, **options):
        return chiamata_after(moves, render_mode="ansi", **options).render().splitlines()

    auction = ["bid A", "pass", "bid K", "pass", "pass", "pass"]
    assert lines(auction[:3])[:4] == [
        "auction   target 61",
        "  player_0   ?? ?? ?? ?? ?? ?? ?? ??   table --   last trick --   points 0   bid A",
        "  player_1   ?? ?? ?? ?? ?? ?? ?? ??   table --   last trick --   points 0   pass",
        "  player_2   ?? ?? ?? ?? ?? ?? ?? ??   table --   last trick --   points 0   bid K",
    ]
    assert (lines(auction)[0], lines(["pass"] * 5)[0]) == ("calling   target 61", "thrown in")
    played = ["bid A", "pass", "bid Q", "pass", "pass", "pass", "call D", "2D", "4D", "5D", "6D", "7D", "AS"]
    assert lines(played, render_seat=1) == [
        "trump D   called QD   target 61",
        "> player_0   ?? ?? ?? ?? ?? ?? ??      table --   last trick 2D   points 0   bid A   defender",
        "  player_1   QD 4H QH 4C QC 4S QS      table --   last trick 4D   points 0   partner",
        "  player_2   ?? ?? ?? ?? ?? ?? ??      table --   last trick 5D   points 0   bid Q   caller",
        "  player_3   ?? ?? ?? ?? ?? ?? ??      table --   last trick 6D   points 0   defender",
        "  player_4   ?? ?? ?? ?? ?? ??         table AS   last trick 7D   points 0   defender",
    ]
    assert not re.search("partner|defender", "".join(lines(played, render_seat=2)))
    assert "partner" in lines(played, render_seat=2, render_hidden=True)[2]


def test_every_moment_of_chiamata_can_be_drawn_and_the_last_shows_the_game_points():
    for seed in range(12):
        deck, hand = random_hand(seed)
        env = chiamata_after([], deck, hand.dealer, render_mode="rgb_array")
        for number, move in enumerate(hand.moves, 1):
            play_real(env, move)
            assert (10 < number < len(hand.moves)) or env.render().shape == (432, 880, 3)
        text = chiamata_after(hand.moves, deck, hand.dealer, render_mode="ansi").render()
        assert [int(score) for score in re.findall(r" [+-]\d+", text)] == hand.returns() * bool(hand.bids)
