"""`sbg reach`."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from sbg_agents._cli.common import Json, Level, PictureOut, Position, Seed, report, wrote
from sbg_agents._cli.outputs import check_out
from sbg_agents._common.chances import needs, odds_and_percent
from sbg_agents._reach import words
from sbg_agents._reach.picture import draw_reach
from sbg_agents._reach.reach import NEAR_ENOUGH, Reach
from sbg_agents._reach.routes import Route
from sbg_env import Game, load_scenario
from sbg_env.toolkit.drawing import inches, place


def reach(
    file: Position,
    model: Annotated[str, typer.Argument(help="The model's name.")],
    to: Annotated[
        tuple[float, float] | None, typer.Option(metavar="X Y", help="Give the routes to here.")
    ] = None,
    within: Annotated[
        float, typer.Option(min=0, help="How many inches from that point will do.")
    ] = NEAR_ENOUGH,
    marker: Annotated[
        int | None,
        typer.Option(min=0, help="Give the routes that count at this marker; the first is 0."),
    ] = None,
    level: Level = 0,
    seed: Seed = 0,
    out: PictureOut = None,
    as_json: Json = False,
) -> None:
    """Map where a model can get to this turn, with the odds, and the best route to a point."""
    check_out(out, "a .png or .svg")
    if to and marker is not None:
        raise ValueError("give either --to or --marker, not both")
    found = Reach(Game(load_scenario(file, level), seed), model)
    ways, goal = (found.ways(*to, within), place(to)) if to else ([], "")
    if marker is not None:
        ways, to = found.ways_to_marker(marker), found.game.scenario.markers[marker]
        goal = f"the marker at {place(to)}"
    if out is not None:
        draw_reach(found._places, found.charges, to, ways).save(out)

    data: dict[str, Any] = {
        "model": model,
        "areas": [{"chance": c, "square_inches": area} for c, area in found._places.areas.items()],
        "charges": {name: _as_data(route) for name, route in found.charges.items()},
    }
    lines = list(_overview(found))
    if to:
        arrives = ways and not ways[0].short
        chance, orders = (ways[0].chance, ways[0].orders) if arrives else (0.0, ())
        data |= {"chance": chance, "orders": list(map(str, orders))}
        data |= {"ways": [_as_data(way) for way in ways]}
        verdict = odds_and_percent(chance) if arrives else "not this turn"
        lines += ["", f"To {goal}: {verdict}.", *_told(ways)]
    report(as_json, data, *lines, *wrote(out))


def _as_data(route: Route) -> dict[str, Any]:
    data = {name: value for name, value in vars(route).items() if name != "path"}
    return data | {"orders": list(map(str, route.orders))}


def _overview(found: Reach) -> Iterator[str]:
    model = found.game.model(found.model)
    where = f"at {place((model.x, model.y))}" if model.status == "table" else "in reserve"
    move = "is engaged" if model.engaged else f"has {inches(model.move_left)} of Move"
    yield f"{model.name}, {where}, {move}."
    for chance, area in found._places.areas.items() if model.move_left else ():
        extent = f"{area:.2f} square inches" if area else "only where a crossing lands"
        yield f"  {odds_and_percent(chance)}: {extent}"
    for name, route in found.charges.items():
        orders = "; ".join(map(str, route.orders))
        yield f"  can charge {name}, {odds_and_percent(route.chance)}: {orders}"


def _told(ways: list[Route]) -> Iterator[str]:
    for number, way in enumerate(ways, 1):
        yield f"{number}. {words.summary(way)}."
        for order, roll, (x, y, _) in zip(way.orders, way.rolls, way.stops, strict=True):
            notes = [needs(roll)] if roll and roll > 1 else []
            if order.point and place(order.point) != place((x, y)):
                notes.append(f"ends at {place((x, y))}")
            yield f"     {order!s:<28} {', '.join(notes)}".rstrip()
