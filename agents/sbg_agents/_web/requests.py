"""What the page may ask, and the limits on it. docs/table.md lists them."""

import json
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from sbg_env import Game, Scenario, load_scenario

MOST_BYTES = 4 * 10**6
MOST_MODELS = 160
MOST_ORDERS = 10_000
MOST_SIMULATIONS = 200_000

Json = dict[str, Any]
Words = Annotated[str, Field(max_length=2000)]
Seed = Annotated[int, Field(ge=0, lt=2**53)]
Inches = Annotated[float, Field(ge=-1000, le=1000)]


class Request(BaseModel):
    """Keys that the page keeps for itself are passed over."""

    model_config = ConfigDict(frozen=True)


class Given(Request):
    """An order that has been played, with all the dice that followed from it."""

    order: Words
    dice: tuple[Annotated[int, Field(ge=1, le=6)], ...] = ()


class AboutGame(Request):
    """The page holds the game, and sends it each time."""

    position: Json
    steps: Annotated[tuple[Given, ...], Field(max_length=MOST_ORDERS)] = ()
    seed: Seed = 0

    def game(self, steps: int | None = None) -> Game:
        return _played(json.dumps(self.position), self.steps[:steps]).copy()


class Playing(AboutGame):
    """An order, as text."""

    order: Words


class Choosing(AboutGame):
    """A question about one model."""

    model: Words


class Pointing(Choosing):
    """A model is aimed at a point, which may be on an enemy."""

    point: tuple[Inches, Inches]
    verb: Literal["auto", "move", "jump", "leap", "climb", "swim", "fly"] = "auto"


class Thinking(AboutGame):
    """Long work: an agent's orders, advice, or a verdict on a side's last moves."""

    kind: Literal["reply", "advise", "judge"]
    agent: Words = "champion"
    side: Literal["good", "evil"] = "good"
    from_start: bool = False  # For a puzzle: judge the first moves, and the answers before them.
    simulations: Annotated[int, Field(ge=1, le=MOST_SIMULATIONS)] | None = None


class Saving(AboutGame):
    """The seats, for the record."""

    good: Words = "you"
    evil: Words = "you"


class Opening(Request):
    """One of the names that are offered."""

    name: Words
    level: Annotated[int, Field(ge=0, lt=2**31)] = 0
    seed: Seed = 0


class Upload(Request):
    """A file that the user chose in the page."""

    name: Words
    base64: str


class Draft(Request):
    """A position that is being set up, and may have faults."""

    position: Json


class Ticket(Request):
    """Names some long work."""

    job: int


class Session(Request):
    """All that the page would lose if it closed."""

    session: Json


def checked(scenario: Scenario) -> Scenario:
    if (count := len(Game(scenario, 0).models)) > MOST_MODELS:
        raise ValueError(f"the table takes {MOST_MODELS} models at most, not {count}")
    return scenario


@lru_cache(maxsize=8)
def scenario_of(position: str) -> Scenario:
    if "generate" in (data := json.loads(position)):
        raise ValueError("a position cannot have 'generate'; open one of the task's levels")
    return checked(load_scenario(data))


@lru_cache(maxsize=16)
def _played(position: str, steps: tuple[Given, ...]) -> Game:
    game = Game(scenario_of(position), seed=0)
    for step in steps:
        game.play(step.order, step.dice)
    return game
