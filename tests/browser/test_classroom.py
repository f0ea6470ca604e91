import os
import re
import shutil
import subprocess
import urllib.error
import urllib.request
import zipfile

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from explorer.classroom.classroom import Classroom
from explorer.jobs.board import JobBoard
from tests.browser.server import Server, free_port, is_listening
from tests.browser.visitor import Visitor
from tests.waiting import until

CLASS = ("--classroom", "--host", "127.0.0.1")


@pytest.fixture
def prepared(library, kingdom_corpus, kingdom_model):
    library.add_model(kingdom_model, "Kingdom", corpus=library.add_corpus(kingdom_corpus, "Kingdom text"))
    return library


def links(server):
    """The students' and the teacher's, as the command prints them."""
    return re.findall(r"http\S+", server.output)[-2:]


def status(url, method="GET", **headers):
    try:
        return urllib.request.urlopen(urllib.request.Request(url, method=method, headers=headers)).status
    except urllib.error.HTTPError as error:
        return error.code


def test_alone_it_answers_no_other_site_or_name(server):
    assert status(server.url) == 200
    assert (
        status(server.url, Origin="http://other.invalid") == status(server.url, Host="other.invalid") == 403
    )


def test_two_students_and_a_teacher(visit, prepared):
    with Server(prepared.root, *CLASS) as server:
        join, secret = links(server)
        for path in ("", "map", "_stcore/health", "media/a.csv", "explorer-assets/style.css"):
            assert status(f"{server.url}/{path}") == 403
        assert status(f"{server.url}/_stcore/upload_file/a/b", "PUT") == 403
        with pytest.raises(InvalidStatus):
            connect(f"ws://127.0.0.1:{server.port}/_stcore/stream")

        teacher, ada, ben = visit(server), visit(server), visit(server)
        teacher.page.goto(secret)
        teacher.sees(join[-8:])
        ada.page.goto(join)
        ben.page.goto(server.url)
        ben.page.get_by_label("Class code").fill(join[-8:].lower())
        ben.page.get_by_role("button", name="Join").click()
        ben.sees("Or try a sample")
        (cookie,) = (c for c in ada.page.context.cookies() if c["name"] == "word2vec_explorer")
        assert cookie["httpOnly"]
        too_large = {"Cookie": f"{cookie['name']}={cookie['value']}", "Content-Length": "99000000"}
        assert status(f"{server.url}/_stcore/upload_file/a/b", "PUT", **too_large) == 413

        private = prepared.models.named("Kingdom").id
        ada.open("neighbours", model=private)
        ada.sees("There is no model to explore yet")
        expect(ada.page.get_by_role("link", name="Class")).to_have_count(0)
        teacher.press("Publish")
        teacher.page.get_by_test_id("stCheckbox").filter(has_text=re.compile("^Kingdom$")).locator(
            "label"
        ).click()
        teacher.settle()
        ada.open()
        ada.sees("Kingdom text")
        ada.type("Your name, for your teacher", "Ada L")
        ada.open("neighbours", model=private, word="paris")
        ada.sees("Synthetic chronicle")
        ada.press("Pin")
        ada.press("Pin it")
        ada.menu("Models")
        ada.sees("From your teacher")
        expect(ada.page.get_by_role("button", name="Delete")).to_have_count(0)

        ada.open("train")
        ada.unfold("More settings")
        ada.type("Epochs", 1500)
        ada.type("Name for the model", "Ada's long one")
        ada.press("Train")
        ada.sees("left", 60)
        ben.open("train", job=ada.query["job"])
        expect(ben.page.get_by_text("Ada's long one")).to_have_count(0)
        teacher.press("Queue")
        teacher.sees("Ada's long one")
        teacher.sees("Ada L ·")
        teacher.press("Cancel")
        ada.sees("Your teacher stopped it")

        ben.open("report")
        ben.sees("Nothing is pinned yet")
        ben.sees("you can hand it in here")
        ada.open()
        ada.press("Use another device")
        recovery = ada.page.locator("code").inner_text()
        assert [status(f"{server.url}/?class=WRONG{i}") for i in range(11)][-2:] == [403, 429]

    with Server(prepared.root, *CLASS, at=server.port) as server:
        tablet = visit(server)
        tablet.page.goto(recovery)
        tablet.open("report")
        teacher.open("class", view="Students")
        teacher.sees("2 students joined, and 0 handed in")
        tablet.page.get_by_label("Your name").fill("../Ada")  # and one tap, with no Enter first
        tablet.press("Hand it in")
        tablet.sees("Handed in at")
        teacher.sees("and 1 handed in")
        expect(teacher.page.frame_locator("iframe").locator("h2").first).to_contain_text(
            "Neighbours of paris"
        )
        tablet.type("Title", "Second thoughts")
        tablet.sees("This has changed since you handed it in")
        teacher.press("End the class")
        tablet.press("Hand it in")
        expect(teacher.page.frame_locator("iframe").locator("h1")).to_have_text("Second thoughts")
        teacher.press("Keep it")  # the dialog has outlasted the news
        archive = zipfile.ZipFile(teacher.download("Download all reports").path())
        (name,) = archive.namelist()
        assert name.startswith("Ada-") and b"Neighbours of paris" in archive.read(name)

        ben.open()
        other_tab = Visitor(ben.page.context.new_page(), server)
        other_tab.open("report")
        ben.page.get_by_role("link", name="Leave this workspace").click()
        ben.page.get_by_role("button", name="Leave").click()
        other_tab.sees("Type the code that your teacher shows")
        ben.page.goto(recovery)
        ben.page.goto(join)
        ben.sees("the workspace of “../Ada”")
        ben.page.get_by_role("button", name="Start a new workspace").click()
        expect(ben.page.get_by_label("Your name, for your teacher")).to_have_value("")
        ben.open("neighbours")
        ben.press("Pin")

        teacher.press("End the class")
        teacher.sees("3 workspaces and 1 report")
        teacher.press("Delete for good")
        teacher.sees("0 students joined")
        tablet.page.get_by_label("Note", exact=True).fill("Too late")
        tablet.page.get_by_label("Note", exact=True).blur()
        ben.page.get_by_role("button", name="Pin it").click()
        for student in (tablet, ben):
            student.sees("This class has ended")
            expect(student.page.get_by_label("Class code")).to_be_visible()
        assert status(join) == 403
        assert Classroom(prepared.root).students() == JobBoard(prepared.root).jobs() == []


def test_behind_a_plain_proxy_the_teacher_has_a_port_of_their_own(prepared):
    with Server(prepared.root, "--classroom", "--public-url", "http://127.0.0.1:1/words") as server:
        private, key = links(server)[1].split("?key=")
        cookie = f"word2vec_explorer={key}"
        assert status(private, Cookie=cookie) == 200
        assert status(server.url, Cookie=cookie) == 403


def test_behind_an_https_proxy_under_a_prefix(visit, prepared, tmp_path):
    if not (nginx := shutil.which("nginx")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs nginx")
    port, inner = free_port(), free_port()
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    documented = re.search(
        r"```nginx\n(.*?)```", (Server.DOCS / "classroom.md").read_text("utf-8"), re.DOTALL
    )[1]
    temporary = " ".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary} server {{ "
        f"listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; "
        f"ssl_certificate_key key.pem; {documented.replace('8501', str(inner))} }} }}"
    )
    proxy = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "errors.log"])
    try:
        with Server(
            prepared.root, "--classroom", "--public-url", f"https://127.0.0.1:{port}/words", at=inner
        ) as server:
            until(lambda: is_listening(port))
            server.url, teacher = f"https://127.0.0.1:{port}/words", visit(server)
            teacher.page.goto(links(server)[1])
            teacher.sees(server.url)
            (cookie,) = (c for c in teacher.page.context.cookies() if c["name"] == "word2vec_explorer")
            assert (cookie["secure"], cookie["path"].rstrip("/")) == (True, "/words")
            teacher.open("map", method="pca")
            assert "king" in teacher.mapped()
            assert "word,x,y" in teacher.download("CSV").path().read_text("utf-8")
            teacher.menu("Corpus")
            teacher.upload(
                {"name": "a.txt", "mimeType": "text/plain", "buffer": b"Through the proxy it came."}
            )
            teacher.sees("Through the proxy it came.")
    finally:
        proxy.terminate()
        proxy.wait()
