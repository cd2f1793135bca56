"""The routes of a table of friends. docs/table-server.md lists them."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import TypeAdapter
from sse_starlette import EventSourceResponse, ServerSentEvent

from briscola_env.app.table.table import PERSON
from briscola_env.app.web.answers import Json, state
from briscola_env.app.web.changes import undealt
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.friends.invitation import Reach, invitation
from briscola_env.app.web.friends.room import Room
from briscola_env.app.web.friends.rooms import Rooms
from briscola_env.app.web.guard import JsonBody
from briscola_env.app.web.identity import Owner
from briscola_env.app.web.party import Party, Person
from briscola_env.app.web.requests import NewTable, Presence, TableCommand
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.store import Store

PING_SECONDS = 5  # the page takes a longer silence for a dead connection
SEND_SECONDS = 30

_JSON = TypeAdapter(Json)


def friends_router(store: Store, roster: Roster, rooms: Rooms, reach: Reach) -> APIRouter:
    router = APIRouter(prefix="/api/table/v1/tables", include_in_schema=False)

    async def room_to_watch(owner: str, match_id: str) -> Room:
        room = await rooms.get(match_id)
        room.seen_by(owner)
        rooms.require_space(room, owner)
        return room

    @router.post("", status_code=HTTPStatus.CREATED)
    async def open_one(owner: Owner, body: JsonBody) -> Json:
        request = NewTable.read(body, roster.at_table)
        table = undealt(request.options(), request.level, request.hands)
        roster.require_seats(table.options.num_players, request.level)
        rooms.require_space()
        party = Party({PERSON: Person(owner, request.name)}, PERSON, request.cards_left)
        stored = await run_in_threadpool(store.add, table, party)
        return (await rooms.get(stored.id)).seen_by(owner)

    @router.get("/{match_id}")
    async def show(owner: Owner, match_id: str) -> Json:
        return (await room_to_watch(owner, match_id)).seen_by(owner)

    @router.get("/{match_id}/invitation")
    async def invite(owner: Owner, match_id: str, request: Request) -> Json:
        (await rooms.get(match_id)).seen_by(owner)
        return await run_in_threadpool(invitation, request, match_id, reach)

    @router.get("/{match_id}/events")
    async def events(owner: Owner, match_id: str) -> Response:
        room = await room_to_watch(owner, match_id)
        await room.welcome(owner)
        return EventSourceResponse(
            _events(rooms, room, owner),
            ping=PING_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("", event="ping"),
            send_timeout=SEND_SECONDS,
        )

    @router.post("/{match_id}/presence")
    async def be_there(owner: Owner, match_id: str, body: JsonBody) -> Json:
        reviewing = Presence.read(body).reviewing
        room = await rooms.get(match_id)
        if reviewing:
            room.note_reviewing(owner)
        else:
            await room.note_asking(owner)
        return room.seen_by(owner)

    @router.post("/{match_id}")
    async def act(owner: Owner, match_id: str, body: JsonBody) -> Json:
        command = TableCommand.read(body)
        room = await rooms.get(match_id)
        await room.welcome(owner)
        answer = await room.change(command.made_by(owner))
        if not room.stored.party.shared:  # the host dealt alone
            return {"match": state(room.stored, PERSON)}
        return {"match": room.seen_by(owner)} | answer

    return router


async def _events(rooms: Rooms, room: Room, owner: str) -> AsyncIterator[ServerSentEvent]:
    with suppress(RefusalError):
        rooms.require_space(room, owner)  # again: requests that came together have all passed it once
        async with aclosing(room.states_for(owner)) as states:
            async for seen in states:
                if isinstance(seen, str):
                    yield ServerSentEvent(seen, event="closed")
                else:
                    yield ServerSentEvent(_JSON.dump_json(seen).decode(), retry=500)
