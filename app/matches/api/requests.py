"""What programs send about a match."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, GetPydanticSchema, StrictBool, StrictInt
from pydantic_core import core_schema

from app.engine import LEVELS
from app.engine.levels import Level
from app.matches.model.decisions import Action, ActionType
from app.matches.model.terms import CLOCK_INCREMENTS, CLOCK_SECONDS, DAYS_PER_MOVE, MatchOptions, Opponent, TimeControl
from app.matches.remarks import REACTIONS
from app.rules import MAX_ROUNDS, Seat, Setup
from app.web.json_api import LAYOUT_EXAMPLE, Body, Name

_RIVAL_NAME = core_schema.no_info_after_validator_function(
    Level, core_schema.literal_schema([rival.value for rival in Level])
)
if TYPE_CHECKING:
    RivalName = Level
else:  # FastAPI must not see the class, since the schema that is named `Rival` is an opponent in the statistics
    RivalName = Annotated[str, GetPydanticSchema(lambda *_: _RIVAL_NAME)]


class ClockBody(Body):
    seconds: StrictInt = Field(ge=CLOCK_SECONDS[0], le=CLOCK_SECONDS[-1])
    increment: StrictInt = Field(default=0, ge=CLOCK_INCREMENTS[0], le=CLOCK_INCREMENTS[-1])


class SettingsBody(Body):
    name: Name = None
    rounds: StrictInt = Field(default=4, ge=1, le=MAX_ROUNDS)
    setup: Setup = Setup.SETTER
    opponent: Opponent = Opponent.FRIEND
    opponent_name: Name = None
    level: StrictInt | None = Field(default=None, ge=min(LEVELS), le=max(LEVELS))
    rival: RivalName | None = Field(default=None, description="One of the computer's opponents, in place of `level`.")
    starter: Literal["me", "opponent", "random"] | None = None
    clock: ClockBody | None = None
    days_per_move: StrictInt | None = Field(default=None, ge=DAYS_PER_MOVE[0], le=DAYS_PER_MOVE[-1])
    beginner_help: StrictBool | None = None
    invite: str | None = Field(default=None, description="The id of the player to challenge.")
    invite_link: str | None = Field(default=None, description="The code of that player's own link, for a stranger.")

    def wishes(self) -> MatchOptions:
        clock = TimeControl(self.clock.seconds, self.clock.increment) if self.clock else None
        return MatchOptions(**self.model_dump(exclude={"clock", "invite", "invite_link"}), clock=clock)


class NameBody(Body):
    name: Name = None


class ActionBody(Body):
    version: StrictInt
    type: ActionType
    square: str | None = Field(default=None, description="For `play`.", examples=["a1"])
    layout: str | None = Field(default=None, description="For `layout`.", examples=[LAYOUT_EXAMPLE])
    seat: Seat | None = Field(default=None, description="In a `local` match, who acts. The default is `to_act`.")

    def action(self) -> Action:
        return Action(self.type, self.version, self.square, self.layout, self.seat)


class ReactionBody(Body):
    reaction: str = Field(json_schema_extra={"enum": [*REACTIONS]})
