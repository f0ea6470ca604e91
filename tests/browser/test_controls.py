"""Every control of every page holds its value. A new page or control is found, and checked, with no code here."""

import io
import shutil
from unittest.mock import patch
from urllib.parse import urlencode

import pandas as pd
import pytest

import explorer
from explorer.analysis.result import Result
from explorer.classroom.classroom import Classroom
from explorer.corpus.catalogue import kingdom
from explorer.jobs.board import JobBoard, Outcome
from explorer.jobs.kinds.training import Train
from explorer.library.library import Library
from explorer.library.manifests import QuestionsManifest
from explorer.library.shelf import new_id
from explorer.paths import APP_ROOT
from explorer.report.report import Report
from explorer.server.launch import LAUNCH
from explorer.ui import session
from tests.browser.panel import Panel
from tests.browser.server import Server
from tests.browser.survey import Move, Scene, forget_choices, survey

PAGES = sorted(path.stem for path in (APP_ROOT / "pages").glob("*.py"))
OUTPUT = Move("address_side", "radio", "Vectors to explore", "Output vectors")
MEAN = Move("address_side", "radio", "Vectors to explore", "Mean of both")


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    """Two of whatever can be chosen, and the addresses that only an upload leads to."""
    folder = tmp_path_factory.mktemp("controls")
    texts = kingdom()["generate"](documents=120)
    days = pd.date_range("2021-01-10", periods=len(texts), freq="2D").strftime("%Y-%m-%d")
    labels = {"side": ["left", "right", "middle"] * 40, "kind": ["old", "new"] * 60}
    table = pd.DataFrame({"text": texts, **labels, "price": range(len(texts)), "day": days})
    table.to_csv(folder / "chronicles.csv", index=False)
    corpus = explorer.read_corpus(folder / "chronicles.csv")

    library = Library(folder / "home")
    for seed, name in enumerate(("First", "Second", "Third")):
        model = explorer.train(corpus, replicas=10, dimensions=16, epochs=4, seed=seed)
        library.add_model(model, name, corpus=library.add_corpus(corpus, name))
        library.tests.add(name, QuestionsManifest(text="man king woman queen\n" * 6))
    Report(library).pin(Result(title="A table", table=table.head(2)), {}, title="A table")
    text = library.add_upload([("more.csv", io.BytesIO((folder / "chronicles.csv").read_bytes()))])
    vectors = library.add_upload([("more.vec", io.BytesIO(b"a 1 2\nb 2 1\n"))])
    return library, {"corpus": [{"upload": text}], "models": [{"upload": vectors}]}


@pytest.fixture(scope="module")
def teacher(browser, stocked):
    """As a teacher, who has every page."""
    library = stocked[0]
    served = shutil.copytree(library.root, library.root.with_name("served"))
    token = Classroom(served).teacher_token
    with Server(served, "--classroom", "--host", "127.0.0.1") as server:
        yield server, f"{server.url}/?key={token}"


def scenes_of(name, library, more_addresses):
    classroom, seen = Classroom(library.root), set()
    with (
        patch.object(LAUNCH, "classroom", classroom),
        patch.object(session, "token", lambda: classroom.teacher_token),
        patch.object(session, "submit", lambda *_, **__: new_id()),  # no work is done for the plan
    ):
        return [scene for query in [{}, *more_addresses] for scene in survey(library, name, query, seen)]


def wrong_values(panel, moves):
    shown = {move: panel.value_of(move) for move in moves}
    panel.close()
    return {move: value for move, value in shown.items() if value != move.value}


def go_to(user, scene):
    """As the Forward button would, which is quicker than loading the app again."""
    if scene.needs_a_fresh_visit:
        go_to(user, Scene("start", {}, ()))
    address = f"/{'' if scene.page == 'start' else scene.page}?{urlencode(scene.query)}"
    user.page.evaluate(
        "(to) => (history.pushState({}, '', to), dispatchEvent(new PopStateEvent('popstate')))", address
    )
    user.sees("Other work")
    user.settle()


def finish_while_typing(user, job):
    box = user.page.locator('[data-testid="stMain"] [data-testid="stTextInput"] input:visible:enabled').first
    before = box.input_value() if box.count() else None
    if before is not None:
        box.fill("half a wor")
    JobBoard(user.server.library.root).finish(job, Outcome("done", "Finished"))
    user.page.wait_for_function("!document.body.textContent.includes('Other work')")
    user.settle(pause=80)
    if before is not None:
        assert user.page.evaluate("document.activeElement.value") == "half a wor"
        user.page.locator("input:focus").fill(before)
        user.page.locator("input:focus").blur()  # a search box has sent the half word already
        user.settle(pause=80)


def check(user, scene, other=OUTPUT, another=MEAN):
    panel, job = Panel(user), new_id()
    forget_choices(user.server.library)
    JobBoard(user.server.library.root).post(Train(corpus="", name="Other work", settings={}), job)
    go_to(user, scene)
    for move in (*scene.moves, other):
        panel.make(move)
    panel.close()
    finish_while_typing(user, job)
    assert wrong_values(panel, scene.moves) == {}, f"after another control and a job, on {scene.page}"

    # A pop-over is first opened only after a rerun, which is when it could show a default in place of its value.
    user.page.reload()
    user.page.locator("h1").wait_for()
    user.settle()
    panel.make(another)
    assert wrong_values(panel, scene.moves) == {}, f"after a reload, on {scene.page}"


@pytest.fixture
def user(visit, teacher):
    server, link = teacher
    user = visit(server)
    user.page.goto(link)
    user.page.locator("h1").wait_for()
    yield user
    board = JobBoard(server.library.root)
    for job in board.jobs(Train):  # one that a failure left would fail the next page too
        board.remove(job.id)


@pytest.mark.parametrize("name", PAGES)
def test_every_control_holds(user, stocked, name):
    library, more_addresses = stocked
    for scene in scenes_of(name, library, more_addresses.get(name, [])):
        check(user, scene)


def test_the_controls_beside_every_page_hold(user):
    model = Move("address_model", "selectbox", "Model", "First")
    other, another = (Move("address_word", "text_input", "Word", word) for word in ("prince", "princess"))
    check(user, Scene("neighbours", {}, (model, OUTPUT)), other, another)
