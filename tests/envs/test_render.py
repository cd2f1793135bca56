import re

import numpy as np
import pytest
from envs.playing import play_aec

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
