"""The league's web app. It only stores uploads: their code is run by another process, in the sandbox."""

import re
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import parse_qs

from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi import Path as InPath
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, StreamingResponse
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException as AnyHTTPException
from starlette.requests import ClientDisconnect

from arena.errors import ArenaError
from arena.league import own_play, pages
from arena.league.entrants import holder_of
from arena.league.standings import LeagueTable
from arena.league.store import League
from arena.league.submitting import Refused, submit, too_large, upload_limit, was_just_sent
from arena.league.unread_uploads import LingeringClose
from arena.report.page import static_text, templates
from arena.runs.storage.database import Row

_COOKIE = "arena_token"
_FORM_BYTES = 10_000
_ATTEMPTS_A_MINUTE = 30
_STATIC = {"page.css": "text/css", "page.js": "text/javascript", "vega.js": "text/javascript"}
_OWN_PAGE = re.compile(r"/me(/leaks|/matches/\d+(/hands\.txt)?)?(\?[\w=&]*)?", re.ASCII)
_HEADERS = {
    # Vega compiles its expressions, and styles its tooltips.
    "Content-Security-Policy": "default-src 'none'; script-src 'self' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self'; form-action 'self'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

Id = Annotated[int, InPath(ge=0, lt=2**63)]


class _Site:
    """What the routes share: the league, who is asking, and the limits on uploads."""

    def __init__(self, league: League) -> None:
        self.league = league
        self._templates = templates(Path(__file__).with_name("templates"))
        self._attempts: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_ATTEMPTS_A_MINUTE))
        self._one_upload_at_a_time = threading.Lock()

    def follow_edits(self) -> None:
        """A mistake in league.yaml leaves the last good rules. The process that plays tells the host."""
        with suppress(ArenaError):
            self.league.reload_rules()

    def visitor(self, request: Request) -> Row | None:
        """The Authorization header may be a proxy's own, and then the cookie counts."""
        bearer = re.sub(r"(?i)^bearer ", "", request.headers.get("authorization", ""))
        return holder_of(self.league, bearer) or holder_of(self.league, request.cookies.get(_COOKIE, ""))

    def entrant(self, request: Request) -> Row:
        if (entrant := self.visitor(request)) is None:
            raise HTTPException(
                401, "This needs your token from the host. An old one stops working once it is reissued."
            )
        return entrant

    def page(
        self, request: Request, name: str, content: pages.Page | None, status: int = 200
    ) -> HTMLResponse:
        if content is None:
            raise HTTPException(404, "There is no such page, or it isn't yours.")
        query = f"?{request.url.query}" if request.url.query else ""
        shared = {
            "league": self.league,
            "visitor": self.visitor(request),
            "path": request.url.path,
            "notice": None,
            "played": pages.what_is_played(self.league),
            "next": _own_path(request.url.path + query),
            "address": str(request.base_url).rstrip("/"),
        }
        html = self._templates.get_template(f"{name}.html").render(shared | content)
        return HTMLResponse(html.encode(errors="backslashreplace"), status, _HEADERS)

    async def admit_upload(self, request: Request) -> tuple[Row, bytes]:
        """Keeps no bytes from a sender without a token, and none beyond the size limit."""
        entrant = await run_in_threadpool(self.entrant, request)
        attempts = self._attempts[entrant["id"]]
        if len(attempts) == _ATTEMPTS_A_MINUTE and time.monotonic() - attempts[0] < 60:
            raise Refused("That is too many attempts. Wait a minute.", 429)
        attempts.append(time.monotonic())
        return entrant, await _body(request, upload_limit(self.league) + _FORM_BYTES, too_large(self.league))

    def submit(self, entrant: Row, name: str, content: bytes) -> Row:
        with self._one_upload_at_a_time:
            return submit(self.league, entrant, name, content)

    def submit_form(self, entrant: Row, name: str, content: bytes) -> None:
        with self._one_upload_at_a_time:
            if not was_just_sent(self.league, entrant, name, content):
                submit(self.league, entrant, name, content)


def _own_path(asked: str) -> str:
    """Where to go after signing in: only to one of an entrant's own pages."""
    return asked if _OWN_PAGE.fullmatch(asked) else "/me"


async def _body(request: Request, limit: int, refusal: Exception) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise refusal
    except ClientDisconnect:
        raise ArenaError("The connection dropped before everything had arrived.") from None
    return bytes(body)


def make_app(league: League) -> FastAPI:
    league.reload_rules()  # a mistake in them is named now, while there are no good ones to keep
    site = _Site(league)
    app = FastAPI(openapi_url=None, dependencies=[Depends(site.follow_edits)])
    app.add_middleware(LingeringClose)
    _add_pages(app, site)
    _add_forms(app, site)
    _add_api(app, site)

    @app.exception_handler(ArenaError)
    @app.exception_handler(AnyHTTPException)
    def refuse(request: Request, error: Any) -> Response:
        status = getattr(error, "status_code", None) or getattr(error, "status", 400)
        message = getattr(error, "detail", str(error))
        if request.url.path.startswith("/api/"):
            return JSONResponse({"detail": message}, status)
        if request.url.path == "/me/upload" and (entrant := site.visitor(request)):
            return site.page(request, "own", pages.own_page(league, entrant) | {"notice": message}, status)
        return site.page(request, "login" if status == 401 else "layout", {"notice": message}, status)

    @app.exception_handler(RequestValidationError)
    def refuse_malformed(request: Request, error: RequestValidationError) -> Response:
        if request.url.path.startswith("/api/"):
            return refuse(request, ArenaError("Give the file's name, as in ?name=bot.py"))
        return refuse(request, HTTPException(404, "There is no such page."))

    return app


def _add_pages(app: FastAPI, site: _Site) -> None:
    league = site.league

    @app.get("/")
    def standings(request: Request) -> Response:
        return site.page(request, "standings", pages.standings_page(league, site.visitor(request)))

    @app.get("/entrants/{entrant}")
    def entrant(request: Request, entrant: Id) -> Response:
        return site.page(request, "entrant", pages.entrant_page(league, entrant))

    @app.get("/me")
    def own(request: Request) -> Response:
        if (visitor := site.visitor(request)) is None:
            return site.page(request, "login", {})
        return site.page(request, "own", pages.own_page(league, visitor))

    @app.get("/login")
    def login(request: Request, next: str = "/me") -> Response:
        if site.visitor(request):
            return RedirectResponse(_own_path(next), 303)
        return site.page(request, "login", {"next": _own_path(next)})

    @app.get("/me/leaks")
    def leaks(request: Request) -> Response:
        return site.page(request, "leaks", own_play.leaks_page(league, site.entrant(request)))

    @app.get("/me/matches/{match}")
    def match(request: Request, match: Id, order: str = "number", page: int = 1) -> Response:
        return site.page(
            request, "match", own_play.match_page(league, site.entrant(request), match, order, page)
        )

    @app.get("/me/matches/{match}/hands.txt")
    def download(request: Request, match: Id) -> Response:
        if (hands := own_play.match_text(league, site.entrant(request), match)) is None:
            raise HTTPException(404, "There is no such file, or it isn't yours.")
        headers = _HEADERS | {"Content-Disposition": f'attachment; filename="match-{match}.txt"'}
        return StreamingResponse(
            (hand.encode(errors="backslashreplace") for hand in hands), 200, headers, "text/plain"
        )

    @app.get("/static/{name}")
    def static(name: str) -> Response:
        if name not in _STATIC:
            raise HTTPException(404, "There is no such file.")
        return Response(
            static_text(name), media_type=_STATIC[name], headers={"Cache-Control": "max-age=3600"}
        )


def _add_forms(app: FastAPI, site: _Site) -> None:
    @app.post("/login")
    async def log_in(request: Request) -> Response:
        unknown = HTTPException(401, "That token isn't known. Ask the host for a new one.")
        form = parse_qs((await _body(request, _FORM_BYTES, unknown)).decode(errors="replace"))
        token, wanted = form.get("token", [""])[0].strip(), _own_path(form.get("next", [""])[0])
        if await run_in_threadpool(holder_of, site.league, token) is None:
            content = {"notice": unknown.detail, "next": wanted}
            return await run_in_threadpool(site.page, request, "login", content, unknown.status_code)
        response = RedirectResponse(wanted, 303)
        response.set_cookie(
            _COOKIE, token, httponly=True, samesite="strict", secure=request.url.scheme == "https"
        )
        return response

    @app.post("/logout")
    def log_out() -> Response:
        response = RedirectResponse("/", 303)
        response.delete_cookie(_COOKIE)
        return response

    @app.post("/me/upload")
    async def upload(request: Request) -> Response:
        if request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
            raise Refused("Upload from the league's own page.", 403)
        entrant, body = await site.admit_upload(request)

        async def read_again() -> dict[str, Any]:
            return {"type": "http.request", "body": body}

        async with Request(request.scope, read_again).form(max_files=1, max_fields=1) as form:
            file = form.get("file")
            if not (isinstance(file, UploadFile) and file.filename):
                raise ArenaError("Choose a file to upload.")
            await run_in_threadpool(site.submit_form, entrant, file.filename, await file.read())
        return RedirectResponse("/me", 303)


def _add_api(app: FastAPI, site: _Site) -> None:
    @app.get("/api/rules")
    def rules() -> Response:
        return JSONResponse(site.league.rules.public)

    @app.get("/api/twist")
    def twist() -> Response:
        return JSONResponse(site.league.rules.twist_files)

    @app.get("/api/standings")
    def standings() -> Response:
        with site.league.reading() as transaction:
            table = LeagueTable(site.league, transaction)
            return JSONResponse(
                {
                    "from": table.purpose,
                    "unit": site.league.rules.unit,
                    "unplayed": len(table.unplayed),
                    "leaderboard": table.standings(),
                }
            )

    @app.post("/api/submissions")
    async def submissions(request: Request, name: str) -> Response:
        entrant, body = await site.admit_upload(request)
        return JSONResponse(await run_in_threadpool(site.submit, entrant, name, body), 201)
