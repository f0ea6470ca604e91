"""The main job on a Windows Python, with Linux's browser. `.ci/wine` installs that Python, and runs this."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from explorer.corpus.catalogue import kingdom
from tests.browser.server import Server
from tests.waiting import until

pytestmark = pytest.mark.skipif("WINE_PYTHON" not in os.environ, reason="is run by .ci/wine")

THROUGH_A_PIPE = ["sh", "-c", 'wine "$@" </dev/null 2>&1 | cat', "sh"]


class WineServer(Server):
    def __init__(self, home):
        program = Path(os.environ["WINE_PYTHON"]).with_name("word2vec-explorer.exe")
        self._home = f"Z:{home}"
        super().__init__(home, command=[*THROUGH_A_PIPE, program], env={"WORD2VEC_EXPLORER_HOME": self._home})

    @property
    def pythons(self):
        """The server and its workers. Wine detaches them, so they are known by their library."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_python = process.name() == "python.exe"
                if is_python and process.environ().get("WORD2VEC_EXPLORER_HOME") == self._home:
                    found.append(process)
        return found

    def press_ctrl_c(self):
        """A console sends it to every process. Wine makes one of SIGINT."""
        for process in self.pythons:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)

    def __exit__(self, *failure):
        for process in self.pythons:  # none, unless the test has failed
            with suppress(psutil.NoSuchProcess):
                process.kill()
        super().__exit__(*failure)


def test_upload_train_explore_delete_and_stop(visit, library, random_model, tmp_path):
    library.add_model(random_model(), "Other")  # so that no sample is trained first
    story = tmp_path / "chronique été 年代記.txt"
    story.write_text("\n".join(kingdom()["generate"](seed=7)), "utf-8")
    with WineServer(library.root) as server:
        user = visit(server)
        user.page.set_default_timeout(120_000)
        user.open("corpus")
        user.upload(story)
        expect(user.page.get_by_role("button", name="Save corpus")).to_be_enabled(timeout=120_000)
        user.press("Save corpus")
        user.press("Train on it")
        user.type("Name for the model", "Chroniques")
        user.press("Train")
        user.sees("“Chroniques” is ready", 300)
        id = library.models.named("Chroniques").id
        until(lambda: library.retrainings(id).stage == "pooled", 300)
        model = library.model(id)

        user.open("neighbours", model=id)
        user.type("Word", "Queen")
        user.ranking(model.neighbours("queen")["word"].iloc[0])

        user.menu("Map")
        user.press("PCA")
        user.sees("This PCA map keeps", 120)
        assert list(user.mapped()) == model.words

        user.menu("Models")
        row = user.page.locator(f".st-key-model_{id}")
        user.press("Delete", row)
        user.press("Delete for good")
        expect(row).to_have_count(0)

        assert len(server.pythons) > 1
        server.press_ctrl_c()
        until(lambda: not server.pythons, 30)
        server.process.wait(30)
    library.tidy()
    assert [item.name for item in library.models.items()] == ["Other"]
    assert len(list(library.models.folder.iterdir())) == 1
