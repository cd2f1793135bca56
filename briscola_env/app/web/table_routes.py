"""The routes that the page plays through. docs/table.md lists them."""

import hashlib
import re
import secrets
from dataclasses import asdict
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from briscola_env.app.advice import advice_from, parse_agent_name
from briscola_env.app.coach.review import review_hand
from briscola_env.app.table.scene import scoring_cards
from briscola_env.app.table.table import PERSON, Shuffler, Table
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.guard import JsonBody
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.store import Store, StoredMatch
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_fields, as_int, shown, suggestion
from briscola_env.game.cards import parse_action
from briscola_env.game.options import Options

COOKIE = "briscola_token"

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; every request renews it
_NEW_MATCH: dict[str, Any] = {
    "opponent": "standard",
    "partner": "standard",
    "num_players": 2,
    "trump_exchange": False,
    "best_of": 3,
}
_ACTIONS = ("play", "continue", "undo", "hint", "cards_left")

Json = dict[str, Any]


async def _identify(request: Request, response: Response) -> str:
    """The hash of the browser's token, which it is given now if it has none."""
    token = request.cookies.get(COOKIE, "")
    if not re.fullmatch(r"[0-9a-f]{64}", token):
        token = secrets.token_hex(32)
    secure = request.url.scheme == "https"
    response.set_cookie(
        COOKIE, token, _COOKIE_SECONDS, path="/api/table", secure=secure, httponly=True, samesite="strict"
    )
    return hashlib.sha256(token.encode()).hexdigest()


Owner = Annotated[str, Depends(_identify)]


def table_router(store: Store, roster: Roster, shuffler: Shuffler) -> APIRouter:
    router = APIRouter(prefix="/api/table/v1", include_in_schema=False)

    @router.get("/matches")
    def list_matches(owner: Owner) -> Json:
        agents = [{"name": name, "num_players": sizes} for name, sizes in roster.at_table.items()]
        return {"agents": agents, "matches": [_summary(stored) for stored in store.matches_of(owner)]}

    @router.post("/matches", status_code=HTTPStatus.CREATED)
    def begin_match(owner: Owner, body: JsonBody) -> Json:
        table = _new_table(body, roster, shuffler)
        list(table.computer_moves(roster.act))
        return _state(store.add(owner, table))

    @router.get("/matches/{match_id}")
    def show_match(owner: Owner, match_id: str) -> Json:
        return _state(store.get(owner, match_id))

    @router.delete("/matches/{match_id}", status_code=HTTPStatus.NO_CONTENT)
    def delete_match(owner: Owner, match_id: str) -> None:
        store.delete(store.get(owner, match_id))

    @router.post("/matches/{match_id}")
    def act(owner: Owner, match_id: str, body: JsonBody) -> Json:
        action, revision, move = _parse_action_request(body)
        stored = store.get(owner, match_id)
        stored.require_revision(revision)
        table = stored.table
        if action in ("hint", "cards_left"):
            answer = advice_from(table.hint(roster.analyse)) if action == "hint" else _cards_left(table)
            if table.assisted:
                store.mark_assisted(stored)
            return {"match": _state(stored), action: answer}
        if move is not None:
            table.play(move)
        elif action == "undo":
            table.undo()
        else:
            table.go_on(shuffler)
        steps = [table.scene, *(table.scene for _ in table.computer_moves(roster.act))]
        store.save(stored)
        return {"match": _state(stored), "steps": steps[:-1]}

    @router.get("/matches/{match_id}/record")
    def download_record(owner: Owner, match_id: str, response: Response) -> Json:
        stored = store.get(owner, match_id)
        response.headers["Content-Disposition"] = f'attachment; filename="briscola-{stored.id}.json"'
        return stored.table.record()

    @router.get("/matches/{match_id}/reviews/{hand}")
    def review(owner: Owner, match_id: str, hand: str) -> Json:
        table = store.get(owner, match_id).table
        deals = {str(number): deal for number, deal in enumerate(table.scored_hands, 1)}
        if hand not in deals:
            raise RefusalError(HTTPStatus.NOT_FOUND, f"the match has no finished hand {shown(hand)}")
        return asdict(review_hand(table.options, deals[hand], PERSON, roster.analyse))

    return router


def _new_table(body: object, roster: Roster, shuffler: Shuffler) -> Table:
    fields = _NEW_MATCH | as_fields(body, "the request", (), tuple(_NEW_MATCH))
    options = Options(fields["num_players"], fields["trump_exchange"], as_int(fields["best_of"], "best_of"))
    opponent, partner = (parse_agent_name(fields[role], roster.at_table) for role in ("opponent", "partner"))
    table = Table.begin(options, opponent, partner, shuffler)
    for name in filter(None, (table.opponent, table.partner)):
        if options.num_players not in roster.at_table[name]:
            raise BriscolaError(f"{name} was not trained for {options.num_players} players")
    return table


def _parse_action_request(body: object) -> tuple[str, int, int | None]:
    fields = as_fields(body, "the request", ("action", "revision"), ("move",))
    action = fields["action"]
    if action not in _ACTIONS:
        raise BriscolaError(f"unknown action {shown(action)}; {suggestion(shown(action), _ACTIONS)}")
    if (action == "play") != ("move" in fields):
        raise BriscolaError('the action "play" needs a move, and no other takes one')
    move = parse_action(fields["move"]) if action == "play" else None
    return action, as_int(fields["revision"], "revision", 0), move


def _cards_left(table: Table) -> Json:
    return {"played": table.played_cards()}


def _summary(stored: StoredMatch) -> Json:
    table = stored.table
    return {
        "id": stored.id,
        "started": stored.started,
        **asdict(table.options),
        "opponent": table.opponent,
        "partner": table.partner,
        "assisted": table.assisted,
        "phase": table.phase,
        "wins": table.wins,
        "hands_scored": len(table.scored_hands),
    }


def _state(stored: StoredMatch) -> Json:
    table = stored.table
    return {
        **_summary(stored),
        "revision": stored.revision,
        "wins_needed": table.wins_needed,
        "scene": table.scene,
        "exchanges": table.exchanges,
        "can_undo": table.can_undo,
        "count": scoring_cards(table.options, table.scored_hands[-1]) if table.hand_is_scored else None,
    }
