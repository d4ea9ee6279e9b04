"""What programs send."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from app.engine import LEVELS
from app.matches.model.decisions import Action, ActionType
from app.matches.model.terms import CLOCK_INCREMENTS, CLOCK_SECONDS, Opponent, TimeControl, Wishes
from app.matches.remarks import REACTIONS
from app.rules import MAX_ROUNDS, Seat, Setup
from app.text.name_rules import MAX_NAME

LAYOUT_EXAMPLE = "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"
Name = Annotated[str | None, Field(description=f"Up to {MAX_NAME} characters, on one line.", examples=["Ana"])]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ClockBody(_Body):
    seconds: StrictInt = Field(ge=CLOCK_SECONDS[0], le=CLOCK_SECONDS[-1])
    increment: StrictInt = Field(default=0, ge=CLOCK_INCREMENTS[0], le=CLOCK_INCREMENTS[-1])


class SettingsBody(_Body):
    name: Name = None
    rounds: StrictInt = Field(default=4, ge=1, le=MAX_ROUNDS)
    setup: Setup = Setup.SETTER
    opponent: Opponent = Opponent.FRIEND
    opponent_name: Name = None
    level: StrictInt | None = Field(default=None, ge=min(LEVELS), le=max(LEVELS))
    starter: Literal["me", "opponent", "random"] | None = None
    clock: ClockBody | None = None
    beginner_help: StrictBool | None = None

    def wishes(self) -> Wishes:
        clock = TimeControl(self.clock.seconds, self.clock.increment) if self.clock else None
        return replace(Wishes(**dict(self)), clock=clock)


class NameBody(_Body):
    name: Name = None


class RenameBody(_Body):
    name: Name


class ActionBody(_Body):
    version: StrictInt
    type: ActionType
    square: str | None = Field(default=None, description="For `play`.", examples=["a1"])
    layout: str | None = Field(default=None, description="For `layout`.", examples=[LAYOUT_EXAMPLE])
    seat: Seat | None = Field(default=None, description="In a `local` match, who acts. The default is `to_act`.")

    def action(self) -> Action:
        return Action(self.type, self.version, self.square, self.layout, self.seat)


class ReactionBody(_Body):
    reaction: str = Field(json_schema_extra={"enum": [*REACTIONS]})


class HiddenBody(_Body):
    hidden: StrictBool
