import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

from explorer.cli import main
from explorer.corpus.catalogue import kingdom
from explorer.paths import APP_ROOT
from explorer.training.settings import SETTINGS

PAGE = (APP_ROOT / "docs" / "python-and-command-line.md").read_text("utf-8")
DOCS = [APP_ROOT / "README.md", *sorted((APP_ROOT / "docs").glob("*.md"))]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "chronicles.txt").write_text("\n".join(kingdom()["generate"](documents=200)))
    shutil.copy(APP_ROOT / "sample_corpora" / "cats_and_dogs.txt", tmp_path)
    return tmp_path


def test_the_python_examples_run(folder):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(code, names)
    assert names["answers"]["word"][0] == "queen"


def test_the_commands_run(folder):
    commands = re.findall(r"^word2vec-explorer ((?:train|probe|export|import) .*)", PAGE, re.MULTILINE)
    assert [
        CliRunner().invoke(main, shlex.split(command, comments=True)).exit_code for command in commands
    ] == [0] * 5


def test_every_setting_is_documented():
    assert [name for name in SETTINGS if f"`{name}`" not in PAGE] == []


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
