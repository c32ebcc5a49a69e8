"""How loading grows with a scenario's size, and how quickly a file past the limits is refused.

    python benchmarks/loading.py [--play] [CASE ...]

Times are CPU seconds. Memory is the peak that Python and NumPy allocate while loading, in a
second run. With --play, it also times `Game.options`, which charts the routes, and the env.
"""

import argparse
import json
import math
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium as gym

from sbg_env import Game, ScenarioError, load_scenario

Data = dict[str, Any]
BOARD = 144


def table(terrain: list[Data], models: int = 1, board: int = BOARD) -> Data:
    """Terrain keeps 12" from every edge, and the sides deploy along the south and the north."""
    sides = {
        side: {
            "deploy": {"rect": [0, y, board, y + 10]},
            "models": [{"name": side, "profile": "orc", "count": models}],
        }
        for side, y in (("good", 0), ("evil", board - 10))
    }
    goal = {"kind": "hold", "markers": [[board / 2, 11]]}
    return {"board": [board, board], "terrain": terrain, "sides": sides, "goal": goal}


def star(x: float, y: float, radius: float, corners: int) -> list[list[float]]:
    """A concave outline whose teeth are about as deep as they are wide."""
    dent = min(0.3, 10 / corners)
    polar = ((radius * (1 - dent * (i % 2)), math.tau * i / corners) for i in range(corners))
    return [[round(x + r * math.cos(a), 5), round(y + r * math.sin(a), 5)] for r, a in polar]


def spots(count: int) -> list[tuple[float, float]]:
    return [(14 + 3.7 * (i % 32), 14 + 3.7 * (i // 32)) for i in range(count)]


def pieces(count: int) -> list[Data]:
    kinds: list[Data] = [
        {"kind": "obstacle", "height": 2},
        {"kind": "water"},
        {"kind": "pit", "depth": 1},
        {"kind": "difficult"},
    ]
    return [
        kinds[i % 4] | {"rect": [x, y, x + 2, y + 2]} | ({} if i % 4 else {"ladders": [[x + 1, y]]})
        for i, (x, y) in enumerate(spots(count))
    ]


def obstacles(shape: str, outlines: list[Any]) -> list[Data]:
    return [{"kind": "obstacle", "height": 1, shape: outline} for outline in outlines]


def polygons(vertices: int) -> list[Data]:
    return obstacles("polygon", [star(x, y, 1.2, 25) for x, y in spots(vertices // 25)])


def one_polygon(vertices: int) -> Data:
    return table(obstacles("polygon", [star(72, 72, 50, vertices)]))


def circles(count: int) -> Data:
    return table(obstacles("circle", [[x, y, 1.2] for x, y in spots(count)]))


def comb(vertices: int) -> Data:
    """Long thin teeth, which are the hardest outline to cut into triangles."""
    pitch = 120 / vertices
    teeth = [[12 + pitch * i, 20 + 100 * (i % 2)] for i in range(vertices - 2)]
    return table([{"kind": "difficult", "polygon": [*teeth, [133, 13], [12, 13]]}])


def hill(count: int) -> Data:
    """Round contours, each within the last, in a lake."""
    rings = [{"circle": [72, 72, 55 - 50 * i / count], "height": i / 10} for i in range(1, count)]
    lake = {"kind": "water", "rect": [12, 12, 132, 132]}
    return table([lake, *({"kind": "obstacle"} | ring for ring in rings)])


# Each case, and the size at which it meets its limit.
CASES: dict[str, tuple[Callable[[int], Data], int]] = {
    "models": (lambda n: table([], n), 256),
    "pieces": (lambda n: table(pieces(n)), 1_000),
    "circles": (circles, 1_000),
    "one-polygon": (one_polygon, 25_000),
    "comb": (comb, 25_000),
    "hill": (hill, 1_000),
    "many-polygons": (lambda n: table(polygons(n)), 25_000),
    "board": (lambda n: table([], 1, n), 240),
    "everything": (lambda n: table(polygons(25 * n), n * 256 // 1_000), 1_000),
}


def past_the_limits() -> dict[str, str]:
    aliases = [f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 10)}]" for i in range(9)]
    spokes = [star(72, 72, 50, 4_000)[i::1_000] for i in range(1_000)]
    return {name: json.dumps(make(most + 25)) for name, (make, most) in CASES.items()} | {
        "crossing outlines": json.dumps(table(obstacles("polygon", spokes))),
        "50 MB file": "# padding\n" * 5_000_000,
        "2 million values": "terrain: [" + "1, " * 2_000_000 + "]",
        "deep nesting": "terrain: " + "[" * 1_000_000,
        "exploding aliases": "\n".join(["a0: &a0 [1]", *aliases]),
        "50,000 unknown keys": "".join(f"key{i}: 1\n" for i in range(50_000)),
    }


def timed(action: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return action(), time.process_time() - start


def peak_megabytes(path: Path) -> float:
    tracemalloc.start()
    load_scenario(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def play(scenario: Any) -> str:
    game, start = timed(lambda: Game(scenario, seed=0))
    mover = next(model.name for model in game.models if model.side == game.to_move)
    _, options = timed(lambda: game.options(mover))
    env = gym.make("sbg/Custom-v0", scenario=scenario)
    (_, info), reset = timed(lambda: env.reset(seed=0))
    _, step = timed(lambda: env.step(info["action_mask"].argmax()))
    return f"  Game {start:.2f}  options {options:.2f}  reset {reset:.2f}  step {step:.3f}"


def refusal(path: Path) -> str:
    try:
        load_scenario(path)
    except ScenarioError as error:
        return error.problems[0].replace(str(path), "FILE")[:90]
    return "NOT REFUSED"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of: {', '.join(CASES)}, refusals")
    parser.add_argument("--play", action="store_true")
    arguments = parser.parse_args()
    chosen = arguments.cases or [*CASES, "refusals"]
    warm = load_scenario(table(pieces(4)))  # Compiling is not loading.
    if arguments.play:
        play(warm)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scenario.json"
        for name in (name for name in CASES if name in chosen):
            make, most = CASES[name]
            for size in (most // 4, most // 2, most):
                path.write_text(json.dumps(make(size)))
                scenario, seconds = timed(partial(load_scenario, path))
                row = f"{name:14}{size:7,}  load {seconds:.2f} s {peak_megabytes(path):6.1f} MB"
                print(row + (play(scenario) if arguments.play and size == most else ""), flush=True)
        for name, text in past_the_limits().items() if "refusals" in chosen else ():
            path.write_text(text)
            message, seconds = timed(partial(refusal, path))
            print(f"{name:21}  refused in {seconds:.2f} s  {message}", flush=True)


if __name__ == "__main__":
    main()
