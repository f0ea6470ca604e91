"""Stand-ins for the catalogue's downloads, so that no test asks for a real address."""

import hashlib
import io
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from explorer.corpus.catalogue import catalogue
from explorer.paths import downloads_folder

NOWHERE = "http://127.0.0.1:0/"  # nothing can listen on port 0


class Site(ThreadingHTTPServer):
    """Serves `body` on loopback, and misbehaves as its attributes say."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/moved"
        self.body = b""
        self.status = 200
        self.stop_after = None  # bytes
        self.stalls = False  # where it stops, and does not hang up
        self.is_silent = False
        self.requests = 0
        self.closing = threading.Event()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        if self.path == "/moved":  # as both real sites do
            self.send_response(302)
            self.send_header("Location", "/file")
            self.end_headers()
            return
        site.requests += 1
        if site.is_silent:
            site.closing.wait()
            return
        self.send_response(site.status)
        self.send_header("Content-Length", str(len(site.body)))
        self.end_headers()
        self.wfile.write(site.body[: site.stop_after])
        if site.stalls:
            site.closing.wait()

    def log_message(self, *arguments):
        pass


def list_as(monkeypatch, key, content, url):
    """Make the catalogue expect this content from this address."""
    entry = catalogue()[key]
    algorithm = entry.file.hash.split(":")[0]
    digest = hashlib.new(algorithm, content).hexdigest()
    file = replace(entry.file, url=url, hash=f"{algorithm}:{digest}")
    monkeypatch.setitem(catalogue(), key, replace(entry, file=file))


def archive_of(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1, format=tarfile.GNU_FORMAT) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def scikit_learns_newsgroups(shared, **options):
    from sklearn.datasets import fetch_20newsgroups

    folder = shared / "data" / "sklearn"
    return fetch_20newsgroups(
        data_home=folder, subset="all", shuffle=False, download_if_missing=False, **options
    )


def provide_newsgroups(shared, monkeypatch):
    """Put the real posts in the downloads folder, packed as the real archive packs them."""
    posts = scikit_learns_newsgroups(shared)
    files = {}
    for path, text in zip(posts.filenames, posts.data, strict=True):
        files["/".join(Path(path).parts[-3:])] = text.encode("latin-1")
    content = archive_of(dict(sorted(files.items(), reverse=True)))
    list_as(monkeypatch, "20-newsgroups", content, NOWHERE)
    path = downloads_folder() / catalogue()["20-newsgroups"].file.name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path
