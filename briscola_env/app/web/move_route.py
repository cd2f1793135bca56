"""POST /api/move, and its description for OpenAPI."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from briscola_env.app.advice import parse_request
from briscola_env.app.web.guard import MAX_BODY_BYTES, JsonBody
from briscola_env.app.web.roster import Roster
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS, NUM_CARDS, PASS
from briscola_env.game.options import CHIAMATA, CLASSIC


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
_CARD = {"type": "string", "enum": ACTION_TEXTS[:NUM_CARDS]}
_EXAMPLE_VIEW = {
    "num_players": 2,
    "trump_exchange": False,
    "dealer": 1,
    "seat": 0,
    "turned_up": "7S",
    "hand": ["AH", "3C", "2S"],
    "moves": ["KD", "2D"],
}
_EXAMPLE_CHIAMATA_VIEW = {
    "variant": CHIAMATA,
    "dealer": 4,
    "seat": 1,
    "hand": ["2D", "7D", "AD", "4H", "QH", "5C", "3C", "JS"],
    "moves": ["bid K"],
}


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
    agent = {"type": "string", "enum": names, "default": "expert"}
    schema = _object({"view": {"oneOf": [_classic_view(), _chiamata_view()]}}, {"agent": agent})
    example = {"agent": "expert", "view": _EXAMPLE_VIEW}
    return {"required": True, "content": {"application/json": {"schema": schema, "example": example}}}


def _classic_view() -> dict[str, Any]:
    required = {
        "num_players": {"type": "integer", "enum": [2, 4]},
        "trump_exchange": {"type": "boolean"},
        "turned_up": _CARD | {"description": "The card first turned up."},
        **_in_every_view(4, 3, ACTION_TEXTS[:NUM_ACTIONS]),
    }
    optional = {
        "variant": {"type": "string", "enum": [CLASSIC]},
        "partner_hand": _cards(
            3, "The partner's cards now, where partners show them once the stock is gone."
        ),
    }
    return _object(required, optional) | {"title": "ClassicView", "examples": [_EXAMPLE_VIEW]}


def _chiamata_view() -> dict[str, Any]:
    required = {
        "variant": {"type": "string", "enum": [CHIAMATA]},
        **_in_every_view(5, 8, ACTION_TEXTS[:NUM_CARDS] + ACTION_TEXTS[PASS:]),
    }
    return _object(required, {}) | {"title": "ChiamataView", "examples": [_EXAMPLE_CHIAMATA_VIEW]}


def _in_every_view(seats: int, hand_size: int, moves: tuple[str, ...]) -> dict[str, Any]:
    seat, move = {"type": "integer", "minimum": 0, "maximum": seats - 1}, {"type": "string", "enum": moves}
    return {
        "dealer": seat,
        "seat": seat | {"description": "The seat to move."},
        "hand": _cards(hand_size, "The seat's cards now."),
        "moves": {"type": "array", "items": move, "description": "Every action of this hand in order."},
    }


def _cards(most: int, description: str) -> dict[str, Any]:
    return {"type": "array", "items": _CARD, "maxItems": most, "description": description}


def _object(required: dict[str, Any], optional: dict[str, Any]) -> dict[str, Any]:
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"properties": required | optional, "required": list(required)}
