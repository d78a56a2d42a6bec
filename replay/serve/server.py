"""The web server: on loopback, for one game, and for whoever has its token."""

import json
import secrets
import socket
from pathlib import Path

import cattrs
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from ...events.errors import HexledgerError, UnusableInput
from ...kernel.rules.rulings import Refused
from ..page.document import page
from .calls import CALLS, Call, state
from .drafting import refusal_record
from .sitting import Sitting

_LOOPBACK = "127.0.0.1"
_LARGEST_BODY = 1 << 22
"""Room for a mailed turn."""
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_converter = cattrs.Converter(forbid_extra_keys=True)


class Server:
    """It has its port once it is made, so its `address` can be opened before `run`."""

    def __init__(self, sitting: Sitting, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            reason = f"cannot listen on port {port}; it may be in use. Try another --port"
            raise UnusableInput(reason) from error
        # asyncio sets this only on sockets of its own. Without it each answer waits 40 ms.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = self._socket.getsockname()[1]
        self._sitting = sitting
        self._token = secrets.token_urlsafe(24)
        self._hosts = f"{_LOOPBACK}:{port}", f"localhost:{port}"
        script = Path(__file__).with_name("assets") / "play.js"
        self._page = page(sitting.game.started, sitting.artist, script)
        self.address = f"http://{self._hosts[0]}/?token={self._token}"
        routes = [Route("/", self._answer), Route("/{call}", self._answer, methods=["POST"])]
        config = uvicorn.Config(
            Starlette(routes=routes), log_level="warning", lifespan="off", ws="none"
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        """Until `stop`, or Ctrl+C."""
        with self._socket:
            self._uvicorn.run([self._socket])

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    async def _answer(self, request: Request) -> Response:
        if reason := self._objection(request):
            response: Response = PlainTextResponse(reason, 403)
        elif request.method == "POST":
            response = await self._call(request)
        else:
            response = HTMLResponse(self._page)
        response.headers.update(_HEADERS)
        return response

    def _objection(self, request: Request) -> str | None:
        """Any site that the player has open can send requests here, or point its name here."""
        host = request.headers.get("host")
        if host not in self._hosts:
            return "This server answers only to the address that `hexledger serve` printed."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This server takes no requests from other sites."
        token = request.query_params.get("token", "")
        if not secrets.compare_digest(token.encode(), self._token.encode()):
            return "Open the whole address that `hexledger serve` printed, with its token."
        return None

    async def _call(self, request: Request) -> Response:
        if not (handler := CALLS.get(request.path_params["call"])):
            return PlainTextResponse("There is no such call.", 404)
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > _LARGEST_BODY:
                return PlainTextResponse("The request is too large.", 413)
        try:
            call = _read_call(body)
        except (ValueError, TypeError, RecursionError, cattrs.BaseValidationError):
            return PlainTextResponse("The request is not one that the page would make.", 400)
        # Nothing is awaited from here on, so no other request can come between check and order.
        if handler is not state and call.stamp != self._sitting.stamp:
            return PlainTextResponse("The game has moved on since this page was drawn.", 409)
        try:
            return JSONResponse(handler(self._sitting, call))
        except Refused as refusal:
            # The request was sound, and a browser would log any other status as an error.
            return JSONResponse({"refused": refusal_record(refusal)})
        except HexledgerError as error:
            return PlainTextResponse(str(error), 500)


def _read_call(body: bytes) -> Call:
    fields = {**json.loads(body)}
    json.dumps(fields, ensure_ascii=False).encode()  # Half a surrogate pair could not be answered.
    return _converter.structure(fields, Call)
