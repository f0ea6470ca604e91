"""What the gate answers with: the form for the code, the questions before a workspace is left, and the cookie."""

from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse, RedirectResponse, Response

from explorer.classroom.workspaces import CLASS_ENDED
from explorer.phrasing import quoted
from explorer.server.launch import COOKIE, LAUNCH

if TYPE_CHECKING:
    from explorer.classroom.classroom import Classroom

# These pages can hold a key, and their buttons change who a browser is.
_HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}
_COOKIE_SECONDS = 180 * 86_400
_TEMPLATES = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
_PAGES: Any = _TEMPLATES.get_template("door.html").module


def code_form(message: str, status: int = 403, title: str = "Join the class") -> Response:
    return HTMLResponse(_PAGES.code_form(title, message), status, _HEADERS)


def class_ended() -> Response:
    return code_form("Your teacher has closed it. To join another, type the new code.", title=CLASS_ENDED)


def teachers_key_refused() -> Response:
    return code_form(
        "The teacher's link opens their whole library, so without HTTPS it works only on the computer that runs "
        "the app, at the address printed there. Students join with the code."
    )


def ask_before_leaving(classroom: "Classroom", token: str, title: str, go_on: str) -> Response:
    """`token` is the one that the browser has now, and would lose."""
    from explorer.classroom.roll import name_of  # here, so that the server answers while pandas loads

    library = classroom.library_for(token)
    if library is None or library is classroom.teacher:
        message = (
            "This browser is the teacher's. To come back as the teacher, open the link in the app's terminal."
        )
        way_back = ""
    else:
        name = name_of(library)
        if name:
            message = f"This browser is using the workspace of {quoted(name)}."
        else:
            message = "This browser is using a workspace with no name yet."
        way_back = LAUNCH.link("key", token)
    page = _PAGES.question(title, message, way_back, go_on, "Stay in this workspace")
    return HTMLResponse(page, 200, _HEADERS)


def welcome(token: str, page: str, *, secure: bool) -> Response:
    """A relative address and no cookie path, so that both suit whatever prefix a proxy has put in front."""
    response = RedirectResponse(f"./{page}", 303, _HEADERS)
    response.set_cookie(COOKIE, token, max_age=_COOKIE_SECONDS, path=None, secure=secure, httponly=True)
    return response


def farewell() -> Response:
    return forgetting(RedirectResponse("./", 303, _HEADERS))


def forgetting(response: Response) -> Response:
    """The same response, which also makes the browser drop its cookie."""
    response.set_cookie(COOKIE, "", max_age=0, path=None, httponly=True)
    return response
