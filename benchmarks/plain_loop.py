"""A stand-in for a user's self-play loop on `GameBatch`."""

from timing import Work

from briscola_env import GameBatch

MOVES_A_HAND = 40


def first_legal_play(size: int, dtype: str) -> Work:
    """A whole hand in each game, its deal included, with an observation and a mask for each move."""
    games = GameBatch(size, seed=0, autoreset=True)

    def one_hand() -> int:
        for _ in range(MOVES_A_HAND):
            seen = games.observe(dtype)
            games.step(seen["action_mask"].view(bool).argmax(1))  # as bools, which pgx's mask is too
        return MOVES_A_HAND * size

    return one_hand
