"""`GameBatch` against pgx's leduc_holdem under jit and vmap, on one core."""

import itertools
import os
import statistics

import jax
import pgx
from pgx.experimental import auto_reset
from plain_loop import first_legal_play
from timing import Work, rates, ratio

GAMES = 4096


def leduc_to_the_end() -> Work:
    """Deal all the games, and step until each is over. Only the moves of live games count."""
    env, seeds = pgx.make("leduc_holdem"), itertools.count()

    @jax.jit
    def deal(seed):
        return jax.vmap(env.init)(jax.random.split(jax.random.key(seed), GAMES))

    @jax.jit
    def step(state):
        state = jax.vmap(env.step)(state, state.legal_action_mask.argmax(1))
        return state, GAMES - state.terminated.sum()

    def one_hand() -> int:
        state, live, moves = deal(next(seeds)), GAMES, 0
        while live := int(live):
            moves += live
            state, live = step(state)
        return moves

    return one_hand


def leduc_with_auto_reset() -> Work:
    env, seeds = pgx.make("leduc_holdem"), itertools.count(1)
    state = jax.vmap(env.init)(jax.random.split(jax.random.key(0), GAMES))

    @jax.jit
    def step(state, seed):
        keys = jax.random.split(jax.random.key(seed), GAMES)
        return jax.vmap(auto_reset(env.step, env.init))(state, state.legal_action_mask.argmax(1), keys)

    def four_moves() -> int:
        nonlocal state
        for _ in range(4):
            state = step(state, next(seeds))
        jax.block_until_ready(state)
        return 4 * GAMES

    return four_moves


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # before JAX starts a thread for each core
    ours = {f"GameBatch, {dtype}": first_legal_play(GAMES, dtype) for dtype in ("uint8", "float32")}
    peers = {"pgx, to the end": leduc_to_the_end(), "pgx, auto_reset": leduc_with_auto_reset()}
    measured = dict(zip(ours | peers, rates(*ours.values(), *peers.values()), strict=True))
    for name, own in measured.items():
        print(f"{name}: {statistics.median(own):,.0f} moves a second")
    for name, peer in itertools.product(ours, peers):
        print(f"{name} against {peer}: {ratio(measured[name], measured[peer])}")
