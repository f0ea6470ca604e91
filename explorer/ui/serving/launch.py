"""How this server was started. The command sets it before the app is built; `streamlit run` leaves the defaults."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.library.classroom import Classroom
    from explorer.library.workers import Workers

COOKIE = "word2vec_explorer"


@dataclass
class Launch:
    address: str = ""  # as visitors see it, with a final slash
    classroom: "Classroom | None" = None
    workers: "Workers | None" = None

    def link(self, kind: str, secret: str) -> str:
        """`kind` is "class" for the code, or "key" for the token of the teacher or of a student."""
        return f"{self.address}?{kind}={secret}"


LAUNCH = Launch()
