"""POST /api/move, and its description for OpenAPI."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field, PlainValidator, WithJsonSchema

from briscola_env.app.web.guard import MAX_BODY_BYTES, JsonBody
from briscola_env.app.web.requests import AgentName, Request
from briscola_env.app.web.roster import Roster
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS, NUM_CARDS, PASS
from briscola_env.game.view import View


class Move(BaseModel):
    action: int = Field(
        ge=0,
        lt=len(ACTION_TEXTS),
        description="A card's number, 40 or 41 for an exchange, or 42 and up in Chiamata's auction.",
    )
    move: str = Field(description="The same action as text.", examples=["AS", "bid K"])
    chances: dict[str, float] | None = Field(
        None,
        description="From a search of the classic game: each legal move's chance of winning the hand, "
        "a draw counting half.",
    )
    values: dict[str, float] | None = Field(
        None,
        description="From a search: what each legal move is worth, and none more than this one. In the "
        "classic game they are the chances, and in Chiamata the game points to be expected.",
    )
    partner_chances: list[float] | None = Field(
        None,
        description="From a search of Chiamata, once a card is called: by seat, the chance that it was "
        "dealt that card. The caller's is the chance that the caller is alone.",
    )


class Refusal(BaseModel):
    detail: str = Field(description="The cause.")


_REFUSALS = {
    400: "The request is malformed, the agent unknown, or the view impossible or not on turn.",
    403: "The request has a foreign Origin or Host.",
    413: f"The body is larger than {MAX_BODY_BYTES:,} bytes.",
    429: "Too many searches are waiting. Try again after Retry-After seconds.",
    502: "One of the host's own agents raised an error, or made an illegal move.",
}
_EXAMPLE_VIEW: dict[str, Any] = {
    "num_players": 2,
    "trump_exchange": False,
    "dealer": 1,
    "seat": 0,
    "turned_up": "7S",
    "hand": ["AH", "3C", "2S"],
    "moves": ["KD", "2D"],
}
_EXAMPLE_CHIAMATA_VIEW: dict[str, Any] = {
    "variant": "chiamata",
    "dealer": 4,
    "seat": 1,
    "hand": ["2D", "7D", "AD", "4H", "QH", "5C", "3C", "JS"],
    "moves": ["bid K"],
}
_SEAT, _HAND, _MOVES = "The seat to move.", "The seat's cards now.", "Every action of this hand in order."

Card = Annotated[str, Field(json_schema_extra={"enum": [*ACTION_TEXTS[:NUM_CARDS]]})]
ClassicMove = Annotated[str, Field(json_schema_extra={"enum": [*ACTION_TEXTS[:NUM_ACTIONS]]})]
ChiamataMove = Annotated[
    str, Field(json_schema_extra={"enum": [*ACTION_TEXTS[:NUM_CARDS], *ACTION_TEXTS[PASS:]]})
]


class ClassicView(BaseModel, extra="forbid", json_schema_extra={"examples": [_EXAMPLE_VIEW]}):
    variant: Literal["classic"] = "classic"
    num_players: Literal[2, 4]
    trump_exchange: bool
    turned_up: Card = Field(description="The card first turned up.")
    dealer: int = Field(ge=0, le=3)
    seat: int = Field(ge=0, le=3, description=_SEAT)
    hand: list[Card] = Field(max_length=3, description=_HAND)
    moves: list[ClassicMove] = Field(description=_MOVES)
    partner_hand: list[Card] = Field(
        default_factory=list,
        max_length=3,
        description="The partner's cards now, where partners show them once the stock is gone.",
    )


class ChiamataView(BaseModel, extra="forbid", json_schema_extra={"examples": [_EXAMPLE_CHIAMATA_VIEW]}):
    variant: Literal["chiamata"]
    dealer: int = Field(ge=0, le=4)
    seat: int = Field(ge=0, le=4, description=_SEAT)
    hand: list[Card] = Field(max_length=8, description=_HAND)
    moves: list[ChiamataMove] = Field(description=_MOVES)


class MoveRequest(Request, extra="forbid"):
    agent: AgentName = "expert"
    # The models describe a view. `View` reads it, since only the rules can tell whether it is possible.
    view: Annotated[
        View,
        PlainValidator(View.from_dict),
        WithJsonSchema({"oneOf": [ClassicView.model_json_schema(), ChiamataView.model_json_schema()]}),
    ]


def move_router(roster: Roster) -> APIRouter:
    router, schema = APIRouter(), MoveRequest.model_json_schema()
    schema["properties"]["agent"]["enum"] = list(roster.agents)
    content = {"schema": schema, "example": {"agent": "expert", "view": _EXAMPLE_VIEW}}

    @router.post(
        "/api/move",
        operation_id="move",
        response_model=Move,
        response_model_exclude_none=True,
        responses={status: {"model": Refusal, "description": text} for status, text in _REFUSALS.items()},
        openapi_extra={"requestBody": {"required": True, "content": {"application/json": content}}},
    )
    def move(body: JsonBody) -> dict[str, Any]:
        """An agent's move for one seat's view. It keeps no state, and needs no token."""
        request = MoveRequest.read(body, roster.agents)
        return roster.advise(request.agent, request.view)

    return router
