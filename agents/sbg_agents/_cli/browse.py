"""`sbg list` and `sbg check`."""

from collections import Counter
from typing import Annotated, Any

import typer
from rich.table import Table

from sbg_agents._cli.common import Json, Level, PictureOut, report, wrote
from sbg_agents._cli.outputs import check_out
from sbg_agents._learning import settings
from sbg_agents._players import loading
from sbg_env import Game, draw, load_scenario
from sbg_env.toolkit.running import env_id, idle_keys, library


def list_all(as_json: Json = False) -> None:
    """List the tasks, scenarios, profiles, agents and learners."""
    about = {name: library.description(name) for name in library.tasks() | library.scenarios()}
    profiles = library.profiles()
    data = {
        "tasks": sorted(library.tasks(), key=library.version_of, reverse=True),
        "scenarios": list(library.scenarios()),
        "profiles": list(profiles),
        "agents": loading.names(),
        "learners": list(dict.fromkeys(settings.learners(1) + settings.learners(0))),
    }
    statistics = [(name, *_statistics(profile)) for name, profile in profiles.items()]
    report(
        as_json,
        data,
        _table(("Task", "Id", ""), [(name, env_id(name), about[name]) for name in data["tasks"]]),
        _table(("Scenario", ""), [(name, about[name]) for name in data["scenarios"]]),
        _table(("Profile", "Move", "F", "S", "D", "A", "W", "Base", "Height"), statistics),
        f"Agents: {', '.join(data['agents'])}",
        *(
            f"Learners for -v{v} (sbg train --algo): {', '.join(settings.learners(v))}"
            for v in (1, 0)
        ),
    )


def _statistics(p: Any) -> tuple[object, ...]:
    base = f"{p.base * 25.4:.0f} mm"
    return p.move, p.fight, p.strength, p.defence, p.attacks, p.wounds, base, p.height


def _table(headings: tuple[str, ...], rows: list[Any]) -> Table:
    table = Table(*headings, box=None, pad_edge=False, caption=" ")
    for row in rows:
        table.add_row(*(f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in row))
    return table


def check(
    file: Annotated[str, typer.Argument(help="A scenario or task file, or a built-in name.")],
    level: Level = 0,
    out: PictureOut = None,
    as_json: Json = False,
) -> None:
    """Check a scenario file, and report all its errors at once, and any keys that do nothing."""
    check_out(out, "a .png or .svg")
    scenario = load_scenario(file, level)
    game = Game(scenario, seed=0)
    if out is not None:
        draw(game, grid=True).save(out)
    data = scenario.to_dict()
    good, evil = (sum(model.side == side for model in game.models) for side in ("good", "evil"))
    turns = f"turn {data.get('turn', 1)} of {scenario.turns}"
    turns += ", and the game is over" * data.get("over", False)
    warnings = idle_keys(scenario)
    pieces = Counter(piece["kind"] for piece in data.get("terrain", []))
    report(
        as_json,
        {"scenario": data, "warnings": warnings},
        f"{file} is valid: {scenario.name}",
        '  board: {:g}" by {:g}"'.format(*scenario.board) + f", {turns}",
        f"  rules: {scenario.rules}",
        f"  models: {good} good, {evil} evil",
        f"  terrain: {', '.join(f'{count} {kind}' for kind, count in pieces.items()) or 'none'}",
        f"  goal: {data.get('goal', {}).get('kind', 'wipe out the enemy')}",
        *(f"Warning: {warning}" for warning in warnings),
        *wrote(out),
    )
