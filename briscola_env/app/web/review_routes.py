"""The routes of the coach's reviews. docs/table-server.md describes their answers."""

from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus

from fastapi import APIRouter

from briscola_env.agents.built_in import as_built_in
from briscola_env.app.table.table import PERSON
from briscola_env.app.variants import GAMES
from briscola_env.app.web.answers import Json
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.identity import Owner
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.store import Store
from briscola_env.formats.inputs import shown
from briscola_env.game.options import Options
from briscola_env.game.record import Deal


def review_router(store: Store, roster: Roster) -> APIRouter:
    router = APIRouter(prefix="/api/table/v1/matches/{match_id}/reviews/{hand}", include_in_schema=False)

    def scored_hand(owner: str, match_id: str, hand: str) -> tuple[Options, Deal, int, list[int]]:
        """The deal, turned so that the owner is seat 0, their real seat, and the moves made for them."""
        stored = store.get(owner, match_id)
        seat = stored.seat_of(owner)
        deals = {str(number): deal for number, deal in enumerate(stored.table.scored_hands_from(seat), 1)}
        if hand not in deals:
            raise RefusalError(HTTPStatus.NOT_FOUND, f"the match has no finished hand {shown(hand)}")
        return stored.table.options, deals[hand], seat, stored.moves_made_for(seat, int(hand))

    def keep(match_id: str, seat: int, hand: str, chance: float) -> None:
        # A full disk or a locked file costs no review: the figure is worked out again when it is wanted.
        with suppress(RefusalError):
            store.note_given_away(match_id, seat, int(hand), chance)

    @router.get("")
    def review(owner: Owner, match_id: str, hand: str) -> Json:
        options, deal, seat, not_own = scored_hand(owner, match_id, hand)
        game = GAMES[options.variant]
        reviewed = game.review(options, deal, PERSON, roster.coach_in_line, not_own)
        if game.given_away:
            keep(match_id, seat, hand, reviewed.given_away)
        return asdict(reviewed)

    @router.get("/given-away")
    def given_away(owner: Owner, match_id: str, hand: str) -> Json:
        options, deal, seat, not_own = scored_hand(owner, match_id, hand)
        given_away_in = GAMES[options.variant].given_away
        if given_away_in is None:
            raise RefusalError(HTTPStatus.NOT_FOUND, "only a classic hand has a chance given away")
        chance = given_away_in(options, deal, PERSON, roster.coach_in_line, not_own)
        keep(match_id, seat, hand, chance)
        return {"given_away": chance, "judged_by": as_built_in(roster.agents["expert"], "expert").pinned}

    return router
