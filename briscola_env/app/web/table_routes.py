"""The routes of a browser's matches. docs/table-server.md lists them."""

from collections.abc import Callable
from http import HTTPStatus

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from briscola_env.app.table.table import PERSON, Shuffler
from briscola_env.app.variants import new_table
from briscola_env.app.web.answers import Json, listed, state
from briscola_env.app.web.changes import Change
from briscola_env.app.web.computer import Computer
from briscola_env.app.web.friends.rooms import Rooms
from briscola_env.app.web.guard import JsonBody
from briscola_env.app.web.identity import Owner
from briscola_env.app.web.party import Party
from briscola_env.app.web.requests import MatchCommand, NewMatch
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.store import Store, StoredMatch, new_id
from briscola_env.formats.errors import BriscolaError


def table_router(
    store: Store, roster: Roster, shuffler: Shuffler, rooms: Rooms, computer_of: Callable[[str], Computer]
) -> APIRouter:
    router = APIRouter(prefix="/api/table/v1", include_in_schema=False)

    @router.get("/matches")
    def list_matches(owner: Owner) -> Json:
        agents = [{"name": name, "num_players": sizes} for name, sizes in roster.at_table.items()]
        matches = [listed(stored, owner, roster) for stored in store.matches_of(owner)]
        return {"agents": agents, "matches": matches}

    @router.post("/matches", status_code=HTTPStatus.CREATED)
    def begin_match(owner: Owner, body: JsonBody) -> Json:
        request, match_id = NewMatch.read(body, roster.at_table), new_id()
        table = new_table(request.options(), request.opponent, request.partner, shuffler, request.hands)
        roster.require_seats(table.options.num_players, table.opponent, table.partner)
        list(table.computer_moves(computer_of(match_id).act))
        return state(store.add(table, Party.alone(owner), match_id), PERSON)

    @router.get("/matches/{match_id}")
    def show_match(owner: Owner, match_id: str) -> Json:
        stored = store.get(owner, match_id)
        return state(stored, stored.seat_of(owner))

    @router.delete("/matches/{match_id}", status_code=HTTPStatus.NO_CONTENT)
    async def delete_match(owner: Owner, match_id: str) -> None:
        found = await run_in_threadpool(store.find, owner, match_id)
        if isinstance(found, StoredMatch) and found.party.shared:
            await (await rooms.get(match_id)).leave(owner)
        else:
            await run_in_threadpool(store.delete, owner, match_id)

    @router.post("/matches/{match_id}")
    def act(owner: Owner, match_id: str, body: JsonBody) -> Json:
        command = MatchCommand.read(body)
        stored = store.get(owner, match_id)
        if stored.party.shared:
            raise BriscolaError("this is a match of friends: it is played through /api/table/v1/tables")
        change = Change(stored, {owner}, store, shuffler, computer_of(match_id))
        changed = change.apply(command.made_by(owner))
        assert changed, "only leaving ends a match"
        return {"match": state(changed, PERSON)} | change.answer

    @router.get("/matches/{match_id}/record")
    def download_record(owner: Owner, match_id: str) -> Response:
        stored = store.get(owner, match_id)
        record, suffix = stored.table.record(stored.seat_of(owner)), stored.table.RECORD_SUFFIX
        headers = {"Content-Disposition": f'attachment; filename="briscola-{stored.id[:16]}{suffix}"'}
        return Response(record, headers=headers, media_type=f"application/{suffix[1:]}")

    return router
