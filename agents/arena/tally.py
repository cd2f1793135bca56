"""Keeping a duel's games as they finish, and adding them up."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.arena.games import OUTCOME, RAISE, Finished, Terms
from briscola_env.agents.arena.records import RecordsFile
from briscola_env.agents.arena.results import Result, Role
from briscola_env.agents.arena.seatings import (
    AGENT,
    OPPONENT,
    PARTNER,
    PARTS,
    ROLES,
    SCALES,
    SCORINGS,
    THROWN_IN,
)
from briscola_env.encoding.arrays import Ints


class Tally:
    """`versions` is by role, as the names are. `drawn` has each deal's place in the pool of partners."""

    def __init__(
        self, terms: Terms, versions: list[str | None], hands: int, drawn: Ints, file: RecordsFile | None
    ) -> None:
        self._terms, self._versions, self._drawn, self._file = terms, versions, drawn, file
        self._outcomes, self.done = np.empty(hands, OUTCOME), 0

    def keep(self, finished: Finished) -> None:
        done = self.done + len(finished.outcomes)
        self._outcomes[self.done : done] = finished.outcomes
        if self._file:
            self._file.write(finished.lines)
        self.done = done

    def result(self) -> Result:
        games, partners = self._outcomes[: self.done], self._terms.names[PARTNER:]
        versions = dict(zip(partners, self._versions[PARTNER:], strict=True))
        if not partners:
            return self._summed(games, None, None)
        # One agent may stand twice in a pool.
        drawn = np.array([partners.index(name) for name in partners])[self._drawn[games["deal"]]]
        by_partner = {
            name: self._summed(own, name, version)
            for name, version in versions.items()
            if len(own := games[drawn == partners.index(name)])
        }
        whole = by_partner.get(pool := " or ".join(versions)) or self._summed(games, pool, None)
        return replace(whole, by_partner=by_partner)

    def _summed(self, games: NDArray[Any], partner: str | None, version: str | None) -> Result:
        terms, returns = self._terms, games["return"]
        scoring, (lowest, highest, _) = SCORINGS[terms.options.variant], SCALES[terms.options.variant]
        # A deal lacks hands only if the duel was stopped. Each then counts for as many as it has.
        counts = np.bincount(games["deal"])
        totals, counts = np.bincount(games["deal"], returns)[counts > 0], counts[counts > 0]
        scores = scoring.draw + scoring.a_point * totals / counts
        score = float(np.average(scores, weights=counts / counts[0]))
        weighed = score + (scores - score) * counts / counts.mean() if np.ptp(counts) else scores
        illegal = games["illegal"].sum(axis=0).tolist() if terms.on_illegal != RAISE else []
        return Result(
            agent=terms.names[AGENT],
            opponent=terms.names[OPPONENT],
            partner=partner,
            **vars(terms.options),
            seed=terms.seed,
            hands=len(games),
            wins=int((returns > 0).sum()),
            draws=int((returns == 0).sum()),
            losses=int((returns < 0).sum()),
            score=score,
            interval=scoring.interval(weighed, lowest, highest),
            mean_lead=None if scoring.part else int(games["lead"].sum()) / len(games),
            scores=scores,
            versions=dict(zip(ROLES, [*self._versions[:PARTNER], version], strict=True)),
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
