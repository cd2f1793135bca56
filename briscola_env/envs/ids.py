"""The Gymnasium environments, by their ids."""

from typing import NamedTuple

from briscola_env.formats.inputs import as_choice
from briscola_env.game.options import CHIAMATA


class Kind(NamedTuple):
    slots: bool
    options: dict[str, str]
    """Those that the id sets."""


KINDS = {
    "Briscola-v0": Kind(False, {}),
    "BriscolaSlots-v0": Kind(True, {}),
    "Chiamata-v0": Kind(False, {"variant": CHIAMATA}),
}


def kind_of(env_id: object) -> Kind:
    return KINDS[as_choice(env_id, "env_id", tuple(KINDS))]
