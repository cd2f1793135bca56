"""pgx's leduc_holdem under jit and vmap, playing its first legal move in each of the ways that we know."""

import itertools
from collections.abc import Callable

import jax
import numpy as np
import pgx
from pgx.experimental import auto_reset
from timing import Work

ENV = pgx.make("leduc_holdem")


def keys(seed: int, games: int) -> jax.Array:
    return jax.random.split(jax.random.key(seed), games)


def mover(step: Callable, argmax: str) -> Callable:
    """Plays the first legal move in every game, chosen by JAX's argmax or by NumPy's."""
    if argmax == "JAX":
        return jax.jit(lambda state, *rest: step(state, state.legal_action_mask.argmax(1), *rest))
    compiled = jax.jit(step)
    return lambda state, *rest: compiled(state, np.asarray(state.legal_action_mask).argmax(1), *rest)


def to_the_end(games: int, argmax: str) -> Work:
    """Deal all the games, and step until each is over. Only the moves of live games count."""
    deal = jax.jit(lambda seed: jax.vmap(ENV.init)(keys(seed, games)))
    move, seeds = mover(jax.vmap(ENV.step), argmax), itertools.count()

    def one_hand() -> int:
        state, moves = deal(next(seeds)), 0
        while live := games - np.count_nonzero(np.asarray(state.terminated)):
            moves += live
            state = move(state)
        return moves

    return one_hand


def with_auto_reset(games: int, argmax: str) -> Work:
    step = jax.vmap(auto_reset(ENV.step, ENV.init))
    move = mover(lambda state, actions, seed: step(state, actions, keys(seed, games)), argmax)
    state, seeds = jax.jit(jax.vmap(ENV.init))(keys(0, games)), itertools.count(1)

    def one_move() -> int:
        nonlocal state
        state = jax.block_until_ready(move(state, next(seeds)))
        return games

    return one_move
