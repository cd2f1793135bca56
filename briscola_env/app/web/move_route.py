"""POST /api/move, and its description for OpenAPI."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from briscola_env.app.advice import parse_request
from briscola_env.app.web.guard import MAX_BODY_BYTES, JsonBody
from briscola_env.app.web.roster import Roster
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS, NUM_CARDS

Card = Annotated[str, Field(json_schema_extra={"enum": list(ACTION_TEXTS[:NUM_CARDS])})]
Action = Annotated[str, Field(json_schema_extra={"enum": list(ACTION_TEXTS)})]
Seat = Annotated[int, Field(ge=0, le=3)]


# These two only describe a request. `parse_request` reads it, more leniently and with better messages.
class ViewFields(BaseModel, extra="forbid"):
    num_players: Literal[2, 4]
    trump_exchange: bool
    dealer: Seat
    seat: Seat = Field(description="The seat to move.")
    turned_up: Card = Field(description="The card first turned up.")
    hand: list[Card] = Field(max_length=3, description="The seat's cards now.")
    moves: list[Action] = Field(max_length=NUM_ACTIONS, description="Every action of this hand in order.")


class MoveRequest(BaseModel, extra="forbid"):
    agent: str = "expert"
    view: ViewFields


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
_EXAMPLE_VIEW = ViewFields(
    num_players=2,
    trump_exchange=False,
    dealer=1,
    seat=0,
    turned_up="7S",
    hand=["AH", "3C", "2S"],
    moves=["KD", "2D"],
)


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
    schema = MoveRequest.model_json_schema()
    schema["properties"]["agent"]["enum"] = names
    schema["properties"]["view"] = schema.pop("$defs")["ViewFields"]
    example = MoveRequest(view=_EXAMPLE_VIEW).model_dump()
    return {"required": True, "content": {"application/json": {"schema": schema, "example": example}}}
