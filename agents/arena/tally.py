"""Keeping a duel's games as they finish, and adding them up."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.arena.games import OUTCOME, RAISE, Finished, Terms
from briscola_env.agents.arena.records import RecordsFile
from briscola_env.agents.arena.results import Result, Role
from briscola_env.agents.arena.seatings import OPPONENT, PARTNER, ROLES, Drawn
from briscola_env.agents.arena.variants import PARTS, SCORINGS, THROWN_IN
from briscola_env.encoding.arrays import Ints


class Tally:
    """`versions` is in the order of the terms' names."""

    def __init__(
        self, terms: Terms, versions: list[str | None], hands: int, drawn: Drawn, file: RecordsFile | None
    ) -> None:
        self._terms, self._drawn, self._file = terms, drawn, file
        self._versions = dict(zip(terms.names, versions, strict=True))
        self._outcomes, self.done = np.empty(hands, OUTCOME), 0

    def keep(self, finished: Finished) -> None:
        done = self.done + len(finished.outcomes)
        self._outcomes[self.done : done] = finished.outcomes
        if self._file:
            self._file.write(finished.lines)
        self.done = done

    def result(self) -> Result:
        games, opponents, partners = self._outcomes[: self.done], self._pool(OPPONENT), self._pool(PARTNER)
        by_partner = self._split(games, partners, self._drawn.partners)
        # A result is an opponent's own only where it had the whole other side.
        has_whole_sides = len(opponents) > 1 and self._drawn.opponents.shape[1] == 1
        by_opponent = self._split(games, opponents if has_whole_sides else [], self._drawn.opponents)
        return replace(
            self._summed(games, opponents, partners),
            by_partner={name: self._summed(own, opponents, [name]) for name, own in by_partner.items()},
            by_opponent={name: self._summed(own, [name], partners) for name, own in by_opponent.items()},
        )

    def _pool(self, role: int) -> list[str]:
        """Each name once, though one agent may stand twice in a pool."""
        named = zip(self._terms.names, self._terms.roles, strict=True)
        return list(dict.fromkeys(name for name, own in named if own == role))

    def _split(self, games: NDArray[Any], pool: list[str], drawn: Ints) -> dict[str, NDArray[Any]]:
        """The games of each member that was drawn."""
        names = self._terms.names
        places = {name: [place for place, each in enumerate(names) if each == name] for name in pool}
        return {
            name: own for name in pool if len(own := games[np.isin(drawn[games["deal"], 0], places[name])])
        }

    def _version(self, pool: list[str]) -> str | None:
        return self._versions[pool[0]] if len(pool) == 1 else None

    def _summed(self, games: NDArray[Any], opponents: list[str], partners: list[str]) -> Result:
        terms, returns = self._terms, games["return"]
        scoring = SCORINGS[terms.options.variant]
        # A deal lacks hands only if the duel was stopped. Each then counts for as many as it has.
        counts = np.bincount(games["deal"])
        totals, counts = np.bincount(games["deal"], returns)[counts > 0], counts[counts > 0]
        scores = scoring.draw + scoring.a_point * totals / counts
        score = float(np.average(scores, weights=counts / counts[0]))
        weighed = score + (scores - score) * counts / counts.mean() if np.ptp(counts) else scores
        illegal = games["illegal"].sum(axis=0).tolist() if terms.on_illegal != RAISE else []
        return Result(
            agent=terms.names[0],
            opponent=" or ".join(opponents),
            partner=" or ".join(partners) or None,
            **vars(terms.options),
            seed=terms.seed,
            hands=len(games),
            wins=int((returns > 0).sum()),
            draws=int((returns == 0).sum()),
            losses=int((returns < 0).sum()),
            score=score,
            interval=scoring.interval(weighed, scoring.scale.lowest, scoring.scale.highest),
            mean_lead=None if scoring.part else int(games["lead"].sum()) / len(games),
            scores=scores,
            versions=dict(
                zip(ROLES, map(self._version, (terms.names[:1], opponents, partners)), strict=True)
            ),
            partial=self.done < len(self._outcomes),
            on_illegal=terms.on_illegal,
            illegal=sum(illegal),
            illegal_by=dict(zip(ROLES, illegal, strict=False)),
            roles=_roles(games) if scoring.part else {},
            thrown_in=int((games["part"] == THROWN_IN).sum()),
        )


def _roles(games: NDArray[Any]) -> dict[str, Role]:
    returns = {name: games["return"][games["part"] == part] for part, name in enumerate(PARTS)}
    return {
        name: Role(len(own), len(own) / len(games), float(own.mean()) if len(own) else None)
        for name, own in returns.items()
    }
