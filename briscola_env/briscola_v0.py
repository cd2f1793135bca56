"""The PettingZoo environment under PettingZoo's older convention: `briscola_v0.env()`."""

from briscola_env.envs.aec import BriscolaAECEnv

__all__ = ["env", "raw_env"]

env = raw_env = BriscolaAECEnv
