"""The `sbg` command."""

import sys

import typer

from sbg_agents._cli import advise, browse, dataset, league, measure, playbook, reach, train, watch
from sbg_agents._common.extras import MissingExtra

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
app.command("reach")(reach.reach)
app.command("playbook")(playbook.playbook)
app.command("dataset")(dataset.dataset)
app.command("speed")(measure.speed)


def main() -> None:
    try:
        app(prog_name="sbg")
    except (ValueError, OSError, MissingExtra) as error:
        if hasattr(error, "__notes__"):  # A fault in a user's agent needs its traceback.
            raise
        print(f"sbg: {error}", file=sys.stderr)
        sys.exit(2)
