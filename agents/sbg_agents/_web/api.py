"""All that the page may ask, as JSON in and JSON out. It needs no socket."""

import base64
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np
from pydantic import ValidationError

from sbg_agents._players.loading import load
from sbg_agents._web import analysing, editing, playing
from sbg_agents._web.jobs import Jobs
from sbg_agents._web.requests import (
    AboutGame,
    Json,
    Opening,
    Request,
    Saving,
    Session,
    Thinking,
    Upload,
    checked,
)
from sbg_env import Agent, Game, load_scenario
from sbg_env.toolkit.analysis import asked_models, history, stage_of
from sbg_env.toolkit.running import (
    CHAMPION,
    SCRIPTS,
    Task,
    consult,
    library,
    open_task,
    read_bytes,
    read_json,
    unknown,
    write_json,
)

FORMAT = 1  # Of a saved session.
BUILT_IN_AGENTS = CHAMPION, "champion-2000", *reversed(SCRIPTS), "planner"


class Api:
    """`name` and `task` are what the command was given. `store` is where the session is kept."""

    def __init__(self, name: str, task: Task, agents: Mapping[str, Agent], store: Path) -> None:
        self._name, self._task, self._store, self._jobs = name, task, store, Jobs()
        self._agents = dict(agents)
        self._session = _read_session(store)
        handlers: list[Callable[[Any], Json]] = [
            *(self.catalogue, self.keep, self.open, self.read, self.record, self.draft, self.start),
            *(self._jobs.poll, self._jobs.cancel, analysing.chances, editing.check, editing.write),
            *(playing.view, playing.play, playing.choose, playing.reach, playing.preview),
        ]
        self._handlers = {handler.__name__: handler for handler in handlers}

    def answer(self, question: str, data: Any) -> Json:
        """Raises `ValueError` for anything that the page or its user got wrong."""
        if question not in self._handlers:
            raise ValueError(unknown("question", question, self._handlers))
        handler = self._handlers[question]
        kind, _ = get_type_hints(handler).values()
        try:
            request = kind.model_validate(data)
        except ValidationError as failure:
            error = failure.errors()[0]
            raise ValueError(f"{'.'.join(map(str, error['loc']))}: {error['msg']}") from None
        return handler(request)

    def catalogue(self, _: Request) -> Json:
        scenarios = list(library.scenarios())
        puzzles = [name for name in scenarios if name.startswith("puzzle")]
        tables = [*filter(library.version_of, library.tasks()), *scenarios]
        return {
            "tables": list(dict.fromkeys([self._name, *(t for t in tables if t not in puzzles)])),
            "puzzles": {name: library.description(name) for name in puzzles},
            "agents": list(dict.fromkeys([*self._agents, *BUILT_IN_AGENTS])),
            "profiles": {name: profile.base for name, profile in library.profiles().items()},
            "session": self._session,
        }

    def keep(self, request: Session) -> Json:
        self._session = request.session | {"format": FORMAT}
        write_json(self._store, self._session)
        return {}

    def open(self, request: Opening) -> Json:
        """Only a name that is offered: never a path."""
        built_in = library.tasks() | library.scenarios()
        if request.name != self._name and request.name not in built_in:
            raise ValueError(unknown("table", request.name, [self._name, *built_in]))
        task = self._task if request.name == self._name else open_task(built_in[request.name])
        return _opened(Game(checked(load_scenario(task, request.level)), request.seed))

    def read(self, request: Upload) -> Json:
        """A scenario file, or a game's record."""
        raw, data = base64.b64decode(request.base64), None
        with suppress(ValueError, RecursionError):
            data = json.loads(raw)
        if not (isinstance(data, dict) and "orders" in data):
            return _opened(Game(checked(Task(read_bytes(raw, request.name)).first), seed=0))
        plays = list(history(game := Game.replay(data)))
        checked(game.scenario)
        steps = []
        for played in plays:
            (after := played.before.copy()).play(played.order, played.dice)
            steps.append(playing.described(played.before, after, played.order, list(played.dice)))
        return {"position": data["position"], "steps": steps}

    def record(self, request: Saving) -> Json:
        about = {"good": request.good, "evil": request.evil, "seed": request.seed}
        return request.game().record() | {"about": about}

    def draft(self, request: AboutGame) -> Json:
        return {"position": editing.draft_of(request.game())}

    def start(self, request: Thinking) -> Json:
        if request.agent not in (*self._agents, *BUILT_IN_AGENTS):
            raise ValueError(unknown("agent", request.agent, [*self._agents, *BUILT_IN_AGENTS]))
        agent = self._agents.get(request.agent) or load(request.agent)
        work = {"reply": _reply, "advise": analysing.advice, "judge": analysing.verdict}
        return self._jobs.start(partial(work[request.kind], request, agent))


def _opened(game: Game) -> Json:
    return {"position": game.position(), "steps": []}


def _reply(request: Thinking, agent: Agent, progress: analysing.Progress) -> Json:
    """The agent's orders, until it is asked another kind of question or the other side is."""
    game, number = request.game(), len(request.steps)
    rng, stage = np.random.default_rng([request.seed, number, 1]), stage_of(game)
    steps: list[Json] = []
    movers = max(len(asked_models(game)), 1)
    while not game.over and stage_of(game) == stage:
        progress(max(1 - len(asked_models(game)) / movers, 0.0))
        order = consult(agent, game, rng)
        steps.append(playing.step(game, order, request.seed, number + len(steps)))
        game.play(order, steps[-1]["dice"])
    return {"steps": steps}


def _read_session(store: Path) -> Json | None:
    if not store.exists():
        return None
    session = read_json(store)
    if not isinstance(session, dict) or session.get("format") != FORMAT:
        raise ValueError(f"{store} is not a table's session of format {FORMAT}; move it away")
    return session
