"""What the environments do their own way for each game, and which games each Gymnasium id plays."""

from collections.abc import Callable
from typing import NamedTuple

from briscola_env.envs.render.sketch import Sketch, chiamata_sketch, classic_sketch
from briscola_env.formats.inputs import as_choice
from briscola_env.game.variants import CHIAMATA, CLASSIC


class Adapter(NamedTuple):
    sketch: Callable[[list[int], int, bool], Sketch]
    """Of a state, for a seat, and with the hidden cards or without."""
    has_stock: bool
    why_no_slots: str | None
    openspiel_name: str
    openspiel_options: tuple[str, ...]


ADAPTERS = {
    CLASSIC: Adapter(
        sketch=classic_sketch,
        has_stock=True,
        why_no_slots=None,
        openspiel_name="Briscola",
        openspiel_options=("trump_exchange", "partners_show"),
    ),
    CHIAMATA: Adapter(
        sketch=chiamata_sketch,
        has_stock=False,
        why_no_slots="three slots cannot hold Chiamata's bids and eight cards: use Chiamata-v0",
        openspiel_name="Chiamata",
        openspiel_options=(),
    ),
}


class Kind(NamedTuple):
    slots: bool
    variants: tuple[str, ...]
    """The default comes first."""

    @property
    def options(self) -> dict[str, str]:
        """Those that the id sets."""
        return {} if self.variants[0] == CLASSIC else {"variant": self.variants[0]}


KINDS = {
    "Briscola-v0": Kind(False, (CLASSIC, CHIAMATA)),
    "BriscolaSlots-v0": Kind(True, (CLASSIC,)),
    "Chiamata-v0": Kind(False, (CHIAMATA,)),
}


def kind_of(env_id: object) -> Kind:
    return KINDS[as_choice(env_id, "env_id", tuple(KINDS))]
