"""The routes of a browser's matches. docs/table-server.md lists them."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from briscola_env.app.games import GAMES, new_table
from briscola_env.app.table.table import PERSON, AnyTable, Shuffler
from briscola_env.app.web.answers import Json, listed, state
from briscola_env.app.web.computer import Computer
from briscola_env.app.web.friends.rooms import Rooms
from briscola_env.app.web.guard import JsonBody
from briscola_env.app.web.identity import Owner
from briscola_env.app.web.party import Party
from briscola_env.app.web.requests import MATCH_KEYS, parse_action_name, parse_agent, parse_options
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.store import Store, StoredMatch, new_id
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_fields, as_int
from briscola_env.game.cards import parse_action

_NEW_MATCH = {"opponent": "standard", "partner": "standard"}
_ACTIONS = ("play", "continue", "undo", "hint", "cards_left")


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
        table, match_id = _new_table(body, roster, shuffler), new_id()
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
        action, revision, move = _parse_action_request(body)
        stored = store.get(owner, match_id)
        if stored.party.shared:
            raise BriscolaError("this is a match of friends: it is played through /api/table/v1/tables")
        stored.require_revision(revision)
        table = stored.table
        if action in ("hint", "cards_left"):
            marked = table.assisted
            answer = (
                table.hint(partial(GAMES[table.options.variant].hint, roster.coach_in_line))
                if action == "hint"
                else {"played": table.played_cards()}
            )
            if table.assisted != marked:
                store.save(stored, moved=False)
            return {"match": state(stored, PERSON), action: answer}
        if move is not None:
            table.play(move)
        elif action == "undo":
            table.undo()
        else:
            table.go_on(shuffler)
        steps = [table.scene, *(table.scene for _ in table.computer_moves(computer_of(match_id).act))]
        store.save(stored)
        # With `played`, the page can show Cards left while it plays the steps back.
        return {"match": state(stored, PERSON), "steps": steps[:-1], "played": table.played}

    @router.get("/matches/{match_id}/record")
    def download_record(owner: Owner, match_id: str) -> Response:
        stored = store.get(owner, match_id)
        record, suffix = stored.table.record(stored.seat_of(owner)), stored.table.RECORD_SUFFIX
        headers = {"Content-Disposition": f'attachment; filename="briscola-{stored.id[:16]}{suffix}"'}
        return Response(record, headers=headers, media_type=f"application/{suffix[1:]}")

    return router


def _new_table(body: object, roster: Roster, shuffler: Shuffler) -> AnyTable:
    fields = _NEW_MATCH | as_fields(body, "the request", (), (*_NEW_MATCH, *MATCH_KEYS))
    options = parse_options(fields, classic_players=2)
    opponent = parse_agent(fields["opponent"], roster, options.num_players)
    partner = parse_agent(fields["partner"], roster, 4 if options.num_players == 4 else None)
    return new_table(options, opponent, partner, shuffler, fields.get("hands"))


def _parse_action_request(body: object) -> tuple[str, int, int | None]:
    fields = as_fields(body, "the request", ("action", "revision"), ("move",))
    action = parse_action_name(fields["action"], _ACTIONS)
    if (action == "play") != ("move" in fields):
        raise BriscolaError('the action "play" needs a move, and no other takes one')
    move = parse_action(fields["move"]) if action == "play" else None
    return action, as_int(fields["revision"], "revision", 0), move
