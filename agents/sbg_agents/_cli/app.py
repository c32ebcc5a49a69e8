"""The commands."""

import typer

from sbg_agents._cli import (
    advise,
    browse,
    dataset,
    league,
    measure,
    playbook,
    reach,
    table,
    train,
    watch,
)

app = typer.Typer(
    help="Train, measure and watch agents in the Middle-earth Strategy Battle Game's Move phase.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("list")(browse.list_all)
app.command("check")(browse.check)
app.command("train")(train.train)
app.command("eval")(measure.evaluate)
app.command("league", cls=league.Command)(league.league)
app.command("play")(watch.play)
app.command("replay")(watch.replay)
app.command("advise")(advise.advise)
app.command("judge")(advise.judge)
app.command("table")(table.table)
app.command("reach")(reach.reach)
app.command("playbook")(playbook.playbook)
app.command("dataset")(dataset.dataset)
app.command("speed")(measure.speed)
