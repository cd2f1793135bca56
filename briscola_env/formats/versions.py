"""The check that every stored format makes before it reads on."""

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import shown


def refuse_newer(subject: str, version: int, newest: int, kind: str = "version") -> None:
    if version > newest:
        raise BriscolaError(
            f"{subject} has {kind} {shown(version)}, newer than this package's {newest}: upgrade briscola-env"
        )
