"""The HTTP side of the table. Only this page, from this machine, may drive it."""

import json
import socket
from importlib import resources

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sbg_agents._web.api import Api
from sbg_agents._web.requests import MOST_BYTES
from sbg_env.toolkit.drawing import shared_file

HOST = "127.0.0.1"

_SHARED = {"page.css": "text/css", "board.css": "text/css", "viewer.js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _Guard:
    """Refuses a request for another host, as after DNS rebinding, or from another site."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, self._hosts = app, {f"{name}:{port}" for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        own = f"http://{headers.get('host')}"
        is_ours = headers.get("host") in self._hosts and headers.get("origin", own) == own
        app = self._app if is_ours else _refusal("only the table's own page may ask", 403)
        await app(scope, receive, send_with_headers)


def make_app(api: Api, port: int) -> Starlette:
    async def answer(request: Request) -> Response:
        if request.headers.get("content-type") != "application/json":  # No form can send that.
            return _refusal("a request is JSON", 415)
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MOST_BYTES:
                return _refusal(f"a request may be {MOST_BYTES // 10**6} MB at most", 413)
        try:
            question, data = request.path_params["question"], json.loads(body)
            return JSONResponse(await run_in_threadpool(api.answer, question, data))
        except (ValueError, OSError, RecursionError) as error:
            return _refusal(str(error), 400)

    shared = (
        Route(f"/shared/{name}", Response(shared_file(name), media_type=kind))
        for name, kind in _SHARED.items()
    )
    static = StaticFiles(directory=str(resources.files(__package__) / "static"), html=True)
    routes = [Route("/api/{question}", answer, methods=["POST"]), *shared, Mount("/", static)]
    return Starlette(routes=routes, middleware=[Middleware(_Guard, port=port)])


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise OSError(f"cannot serve on port {port}: {error.strerror}") from None


def serve(api: Api, listener: socket.socket) -> None:
    app = make_app(api, listener.getsockname()[1])
    uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")).run(
        [listener]
    )


def _refusal(cause: str, status: int) -> Response:
    return JSONResponse({"error": cause}, status)
