"""`sbg table`."""

import hashlib
import os
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from sbg_agents._cli.common import Task, console
from sbg_agents._players.loading import load_or_import
from sbg_env.toolkit.running import library, open_task

Agents = Annotated[
    list[str] | None,
    typer.Option("--agent", help="Offer this agent too: a name, a run folder, or module:object."),
]


def table(
    task: Task = "skirmish-v1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    agents: Agents = None,
) -> None:
    """Play, set up a position and ask for advice, in a browser."""
    from sbg_agents._web import server  # The other commands need not wait for it to load.
    from sbg_agents._web.api import Api
    from sbg_agents._web.requests import checked

    opened = open_task(task)
    checked(opened.first)
    source = os.fsencode(library.name_of(task) or Path(task).expanduser().resolve())
    store = Path(
        typer.get_app_dir("sbg-env"), f"table-{hashlib.sha256(source).hexdigest()[:16]}.json"
    )
    api = Api(task, opened, {name: load_or_import(name) for name in agents or ()}, store)
    with server.listen(port) as listener:
        address = f"http://{server.HOST}:{listener.getsockname()[1]}/"
        print(address, flush=True)
        console(stderr=True).print(f"Ctrl-C stops it. Your game is kept in {store}", soft_wrap=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve(api, listener)
