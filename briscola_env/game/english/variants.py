"""Each game's words, and the two texts that are made of them."""

from briscola_env.game import read
from briscola_env.game.english.chiamata import ChiamataTelling
from briscola_env.game.english.classic import ClassicTelling
from briscola_env.game.english.telling import Telling
from briscola_env.game.options import Options
from briscola_env.game.variants import CHIAMATA, CLASSIC, variant_for

TELLINGS: dict[str, type[Telling]] = {CLASSIC: ClassicTelling, CHIAMATA: ChiamataTelling}


def rules_text(
    num_players: int | None = None,
    trump_exchange: bool = False,
    best_of: int | None = None,
    *,
    variant: str = CLASSIC,
    partners_show: bool = False,
) -> str:
    """The rules of a table with these options, which are `Game`'s, and how its moves are written."""
    options = Options(num_players, trump_exchange, best_of, variant, partners_show)
    return "\n\n".join(TELLINGS[options.variant].rulebook(options))


def describe(row: list[int], seat: int) -> str:
    """Of a view's row, which holds no card that the seat may not see."""
    telling = TELLINGS[variant_for(read.players(row))](row, seat)
    paragraphs = telling.table(), telling.past(), telling.standing(), telling.turn()
    written = ("\n".join(line[0].upper() + line[1:] for line in lines) for lines in paragraphs)
    return "\n\n".join(filter(None, written))
