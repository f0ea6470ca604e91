"""How this server was started. The command sets it before the app is built; `streamlit run` leaves the defaults."""

from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from explorer.server import addresses

if TYPE_CHECKING:
    from explorer.classroom.classroom import Classroom
    from explorer.jobs.workers import Workers

COOKIE = "word2vec_explorer"
LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Endpoint:
    host: str
    port: int

    @property
    def url(self) -> str:
        if ":" in self.host:
            return f"http://[{self.host}]:{self.port}/"
        return f"http://{self.host}:{self.port}/"


@dataclass
class Launch:
    host: str = LOOPBACK  # where it listens for visitors
    port: int = 8501
    public_url: str = ""  # a proxy's address, with a final slash
    # Behind a plain HTTP proxy, a port for the teacher alone: on the proxy's, anyone would seem to be local.
    private_port: int | None = None
    classroom: "Classroom | None" = None
    workers: "Workers | None" = None

    @property
    def is_encrypted(self) -> bool:
        return urlsplit(self.public_url).scheme == "https"

    @property
    def listens_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @property
    def is_for_this_machine_only(self) -> bool:
        return not self.public_url and addresses.is_loopback(self.visitors_host())

    @property
    def local(self) -> Endpoint:
        """Where a browser on this machine reaches the app without touching the network."""
        host = self.host if addresses.is_loopback(self.host) else LOOPBACK
        return Endpoint(host, self.private_port or self.port)

    def endpoints(self) -> list[Endpoint]:
        """Everything to listen on."""
        main = Endpoint(self.host, self.port)
        takes_in_local = self.listens_everywhere and self.local.port == self.port
        if takes_in_local or self.local == main:
            return [main]
        return [main, self.local]

    def choices(self) -> list[addresses.Address]:
        """The addresses that the students' link could use, unless the command has named one."""
        if self.public_url or not self.listens_everywhere:
            return []
        return addresses.likeliest_first(addresses.of_this_machine())

    def visitors_host(self) -> str:
        """Looked up each time, since a laptop's address changes with its network."""
        if not self.listens_everywhere:
            return self.host
        available = [address.ip for address in self.choices()]
        chosen = self.classroom.chosen_address() if self.classroom else None
        if chosen in available:
            return chosen
        return available[0] if available else LOOPBACK

    @property
    def address(self) -> str:
        """As visitors see it, with a final slash."""
        return self.public_url or Endpoint(self.visitors_host(), self.port).url

    def link(self, kind: str, secret: str) -> str:
        """`kind` is "class" for the code, or "key" for a student's token."""
        return f"{self.address}?{kind}={secret}"

    def teachers_link(self, token: str) -> str:
        """The key opens the whole library, so it crosses the network only inside HTTPS."""
        address = self.public_url if self.is_encrypted else self.local.url
        return f"{address}?key={token}"


LAUNCH = Launch()
