"""Times what `sbg table` does as a player points, at 30 a side in the middle of a game."""

import json
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from sbg_agents._web.api import Api
from sbg_env import Game, load_scenario, scripted
from sbg_env._scenario.scenario import open_task

POINTS = 300


def main() -> None:
    game, rng = Game(load_scenario("domination-v1"), seed=0), np.random.default_rng(0)
    while game.turn < 4:
        game.play(scripted("tactician").act(game, rng))
    record = game.record()
    steps = [{"order": step["order"], "dice": step["dice"]} for step in record["orders"]]
    movers = [model for model in game.models if model.side == game.to_move and model.move_left]
    times = []
    with tempfile.TemporaryDirectory() as folder:
        api = Api("domination-v1", open_task("domination-v1"), {}, Path(folder, "session.json"))
        for number in range(POINTS):
            model = movers[number % len(movers)]
            aim = {"model": model.name, "point": rng.normal((model.x, model.y), 3).tolist()}
            body = json.dumps({"position": record["position"], "steps": steps} | aim)
            started = time.process_time()
            json.dumps(api.answer("preview", json.loads(body)))
            times.append(1000 * (time.process_time() - started))
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-2]
    print(f"A preview takes {median:.0f} ms of CPU, and 98% take {slow:.0f} ms or less.")


if __name__ == "__main__":
    main()
