"""The bodies of the table's requests."""

from collections.abc import Callable, Collection, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ValidationError, ValidationInfo, model_validator

from briscola_env.app.advice import parse_agent_name
from briscola_env.app.variants import GAMES, match_options
from briscola_env.app.web.changes import Change
from briscola_env.app.web.party import parse_name
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_bool, as_fields, as_int, shown, suggestion
from briscola_env.game.cards import parse_action
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC, as_variant, table_sizes


def _checked_by(check: Callable[..., object], *limits: int) -> BeforeValidator:
    """The package's own checks read a field as it reads any input, and name it in a refusal."""
    return BeforeValidator(lambda value, info: check(value, info.field_name, *limits))


def _agent_name(value: object, info: ValidationInfo) -> str:
    return parse_agent_name(value, info.context or ())


Flag = Annotated[bool, _checked_by(as_bool)]
Integer = Annotated[int, _checked_by(as_int)]
AgentName = Annotated[str, BeforeValidator(_agent_name)]


class Request(BaseModel):
    @classmethod
    def read(cls, body: object, agents: Collection[str] = ()) -> Self:
        """`agents` are those that it may name. The first fault raises a `BriscolaError`."""
        required = [key for key, field in cls.model_fields.items() if field.is_required()]
        optional = [key for key in cls.model_fields if key not in required]
        try:
            return cls.model_validate(as_fields(body, "the request", required, optional), context=agents)
        except ValidationError as error:
            raise error.errors()[0]["ctx"]["error"] from None


class _Beginning(Request):
    SIZE: ClassVar[int]
    """Which of its game's table sizes is the default."""

    variant: Annotated[str, BeforeValidator(as_variant)] = CLASSIC
    num_players: Integer | None = None
    trump_exchange: Flag = False
    best_of: Integer | None = None
    partners_show: Flag = False
    hands: Integer | None = None

    def options(self) -> Options:
        given = self.model_dump(include=set(_Beginning.model_fields) - {"hands"}, exclude_unset=True)
        sizes = table_sizes(self.variant)
        for key, is_a_choice in ("num_players", len(sizes) > 1), ("best_of", GAMES[self.variant].best_of):
            if is_a_choice and key in given:  # null is no way to ask for a default
                as_int(given[key], key)
        return match_options(**{"num_players": sizes[self.SIZE], **given})


class NewMatch(_Beginning):
    SIZE = 0

    opponent: AgentName = "standard"
    partner: AgentName = "standard"


class NewTable(_Beginning):
    SIZE = -1

    name: Annotated[str, BeforeValidator(parse_name)]
    level: AgentName = "expert"
    cards_left: Flag = False


class Presence(Request):
    reviewing: Flag = False


class _Command(Request):
    """Something that a person does in a match."""

    ACTIONS: ClassVar[Mapping[str, Callable[..., None]]]

    action: Any
    move: Annotated[int | None, BeforeValidator(parse_action)] = None

    @model_validator(mode="before")
    @classmethod
    def _check_action(cls, fields: dict[str, Any]) -> dict[str, Any]:
        action, known = fields["action"], list(cls.ACTIONS)
        if action not in known:
            raise BriscolaError(f"unknown action {shown(action)}; {suggestion(shown(action), known)}")
        cls._check_keys(action, fields)
        return fields

    @classmethod
    def _check_keys(cls, action: str, fields: dict[str, Any]) -> None:
        if (action == "play") != ("move" in fields):
            raise BriscolaError('the action "play" needs a move, and no other takes one')

    def made_by(self, owner: str) -> Callable[[Change], None]:
        arguments = self.model_dump(exclude={"action"}, exclude_unset=True)
        return lambda change: self.ACTIONS[self.action](change, owner, **arguments)


class MatchCommand(_Command):
    """Alone."""

    ACTIONS = {
        "play": Change.play,
        "continue": Change.proceed,
        "undo": Change.undo,
        "hint": Change.hint,
        "cards_left": Change.look_at_cards_left,
    }

    revision: Annotated[int, _checked_by(as_int, 0)]


class TableCommand(_Command):
    """Among friends."""

    ACTIONS = {
        "sit": Change.sit,
        "unseat": Change.unseat,
        "deal": Change.deal,
        "play": Change.play,
        "continue": Change.proceed,
        "cards_left": Change.look_at_cards_left,
        "hand_over": Change.hand_over,
        "play_again": Change.play_again,
    }
    KEYS: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "sit": ("name", "seat"),
        "unseat": ("seat",),
        "play": ("revision", "move"),
        "continue": ("revision",),
        "hand_over": ("seat",),
    }

    name: Annotated[str | None, BeforeValidator(parse_name)] = None
    seat: Annotated[int | None, _checked_by(as_int)] = None
    revision: Annotated[int | None, _checked_by(as_int, 0)] = None

    @classmethod
    def _check_keys(cls, action: str, fields: dict[str, Any]) -> None:
        as_fields(fields, f"a request to {action}", ("action", *cls.KEYS.get(action, ())))
