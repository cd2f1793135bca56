"""The routes of a table of friends. docs/table-server.md lists them."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, suppress
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import TypeAdapter
from sse_starlette import EventSourceResponse, ServerSentEvent

from briscola_env.app.table.table import PERSON
from briscola_env.app.web.answers import Json, state
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.friends.changes import Change, undealt
from briscola_env.app.web.friends.invitation import Reach, invitation
from briscola_env.app.web.friends.room import Room
from briscola_env.app.web.friends.rooms import Rooms
from briscola_env.app.web.guard import JsonBody
from briscola_env.app.web.identity import Owner
from briscola_env.app.web.party import Party, Person, parse_name
from briscola_env.app.web.requests import MATCH_KEYS, parse_action_name, parse_agent, parse_options
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.store import Store
from briscola_env.formats.inputs import as_bool, as_fields, as_int
from briscola_env.game.cards import parse_action

PING_SECONDS = 5  # the page takes a longer silence for a dead connection
SEND_SECONDS = 30

_NEW_TABLE: dict[str, Any] = {"level": "expert", "cards_left": False}
_ACTIONS: dict[str, tuple[Callable[..., None], tuple[str, ...]]] = {
    "sit": (Change.sit, ("name", "seat")),
    "unseat": (Change.unseat, ("seat",)),
    "deal": (Change.deal, ()),
    "play": (Change.play, ("revision", "move")),
    "continue": (Change.get_ready, ("revision",)),
    "cards_left": (Change.look_at_cards_left, ()),
    "hand_over": (Change.hand_over, ("seat",)),
    "play_again": (Change.play_again, ()),
}
_FIELDS: dict[str, Callable[[Any], object]] = {
    "name": parse_name,
    "seat": lambda seat: as_int(seat, "seat"),
    "revision": lambda revision: as_int(revision, "revision", 0),
    "move": parse_action,
}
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
        fields = _NEW_TABLE | as_fields(body, "the request", ("name",), (*_NEW_TABLE, *MATCH_KEYS))
        options, host = parse_options(fields, classic_players=4), Person(owner, parse_name(fields["name"]))
        level = parse_agent(fields["level"], roster, options.num_players)
        cards_left = as_bool(fields["cards_left"], "cards_left")
        rooms.require_space()
        table = undealt(options, level, fields.get("hands"))
        stored = await run_in_threadpool(store.add, table, Party({PERSON: host}, PERSON, cards_left))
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
        reviewing = as_fields(body, "the request", (), ("reviewing",)).get("reviewing", False)
        room = await rooms.get(match_id)
        if as_bool(reviewing, "reviewing"):
            room.note_reviewing(owner)
        else:
            await room.note_asking(owner)
        return room.seen_by(owner)

    @router.post("/{match_id}")
    async def act(owner: Owner, match_id: str, body: JsonBody) -> Json:
        action, make, arguments = _parse_request(body)
        room = await rooms.get(match_id)
        await room.welcome(owner)
        await room.change(lambda change: make(change, owner, *arguments))
        if not room.stored.party.shared:  # the host dealt alone
            return {"match": state(room.stored, PERSON)}
        answer = {"match": room.seen_by(owner)}
        return answer | {action: {"played": room.stored.table.played}} if action == "cards_left" else answer

    return router


def _parse_request(body: object) -> tuple[str, Callable[..., None], list[object]]:
    action = parse_action_name(
        as_fields(body, "the request", ("action",), tuple(_FIELDS))["action"], list(_ACTIONS)
    )
    make, keys = _ACTIONS[action]
    fields = as_fields(body, f"a request to {action}", ("action", *keys))
    return action, make, [_FIELDS[key](fields[key]) for key in keys]


async def _events(rooms: Rooms, room: Room, owner: str) -> AsyncIterator[ServerSentEvent]:
    with suppress(RefusalError):
        rooms.require_space(room, owner)  # again: requests that came together have all passed it once
        async with aclosing(room.states_for(owner)) as states:
            async for seen in states:
                if isinstance(seen, str):
                    yield ServerSentEvent(seen, event="closed")
                else:
                    yield ServerSentEvent(_JSON.dump_json(seen).decode(), retry=500)
