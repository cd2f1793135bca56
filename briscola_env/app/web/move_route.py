"""POST /api/move, and its description for OpenAPI."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from briscola_env.app.advice import parse_request
from briscola_env.app.web.guard import MAX_BODY_BYTES, JsonBody
from briscola_env.app.web.roster import Roster
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS, NUM_CARDS


class Move(BaseModel):
    action: int = Field(ge=0, lt=NUM_ACTIONS, description="A card's number, or 40 or 41 for an exchange.")
    move: str = Field(description="The same action as text.", examples=["AS"])
    chances: dict[str, float] | None = Field(
        None, description="Expert only: each legal move's chance of winning the hand, a draw counting half."
    )


class Refusal(BaseModel):
    detail: str = Field(description="The cause.")


_REFUSALS = {
    400: "The request is malformed, the agent unknown, or the view impossible or not on turn.",
    403: "The request has a foreign Origin or Host.",
    413: f"The body is larger than {MAX_BODY_BYTES:,} bytes.",
    429: "Too many searches are waiting. Try again after Retry-After seconds.",
    502: "One of the host's own agents raised an error, or played an illegal card.",
}
_CARD = {"type": "string", "enum": ACTION_TEXTS[:NUM_CARDS]}
_ACTION = {"type": "string", "enum": ACTION_TEXTS}
_SEAT = {"type": "integer", "minimum": 0, "maximum": 3}
_VIEW = {
    "num_players": {"type": "integer", "enum": [2, 4]},
    "trump_exchange": {"type": "boolean"},
    "dealer": _SEAT,
    "seat": _SEAT | {"description": "The seat to move."},
    "turned_up": _CARD | {"description": "The card first turned up."},
    "hand": {"type": "array", "items": _CARD, "maxItems": 3, "description": "The seat's cards now."},
    "moves": {"type": "array", "items": _ACTION, "description": "Every action of this hand in order."},
}
_EXAMPLE_VIEW = dict(zip(_VIEW, (2, False, 1, 0, "7S", ["AH", "3C", "2S"], ["KD", "2D"]), strict=True))


def move_router(roster: Roster) -> APIRouter:
    router = APIRouter()

    @router.post(
        "/api/move",
        operation_id="move",
        response_model=Move,
        response_model_exclude_none=True,
        responses={status: {"model": Refusal, "description": text} for status, text in _REFUSALS.items()},
        openapi_extra={"requestBody": _describe_request(list(roster.agents))},
    )
    def move(body: JsonBody) -> dict[str, Any]:
        """An agent's move for one seat's view. It keeps no state, and needs no token."""
        return roster.advise(*parse_request(body, roster.agents))

    return router


def _describe_request(names: list[str]) -> dict[str, Any]:
    closed = {"type": "object", "additionalProperties": False}
    agent = {"type": "string", "enum": names, "default": "expert"}
    view = closed | {"properties": _VIEW, "required": list(_VIEW)}
    schema = closed | {"properties": {"agent": agent, "view": view}, "required": ["view"]}
    example = {"agent": "expert", "view": _EXAMPLE_VIEW}
    return {"required": True, "content": {"application/json": {"schema": schema, "example": example}}}
