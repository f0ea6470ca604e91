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
    commands = re.findall(
        r"^uv run word2vec-explorer ((?:train|probe|export|import|site) .*)", PAGE, re.MULTILINE
    )
    assert [CliRunner().invoke(main, shlex.split(command)).exit_code for command in commands] == [0] * 6


def shell_lines(page):
    """Each line of each block that is not in some other language, with the block's own."""
    blocks = re.findall(r"^ *```(\w*)\n(.*?)^ *```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [
        (language, line.strip())
        for language, block in blocks
        if language not in ("python", "nginx", "toml", "json", "csv", "text")
        for line in block.splitlines()
    ]


def is_portable(line):
    """Whether bash, zsh, cmd and PowerShell 5 all read it as a program and the same plain arguments."""
    word, quoted = r"[\w.:/=-]+", r'"[\w ,.:/=-]+"'
    return re.fullmatch(rf"[\w./-]+( +({word}|{quoted}))*", line, re.ASCII) is not None


@pytest.mark.parametrize(
    "line",
    [
        "uv run pytest  # runs the tests",
        "pip install uv && uv run pytest",
        "FUZZ=1 uv run pytest",
        "uv run probe --words 'a b'",
        "uv run probe --words a,b",
        "pip install .[cluster]",
        "uv run train $HOME/a.txt",
        "uv run train \\",
    ],
)
def test_what_some_shell_would_misread_is_noticed(line):
    assert not is_portable(line)


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_every_command_can_be_pasted_into_any_shell(page):
    for language, line in shell_lines(page):
        if language == "bat":  # for Windows alone
            line = line.replace("\\", "/")
        assert is_portable(line), line


def test_the_readme_installs_nothing_into_the_systems_python():
    lines = [line for _, line in shell_lines(APP_ROOT / "README.md")]
    for make, install in [
        ("python3 -m venv .uv", ".uv/bin/python -m pip install uv"),
        ("py -m venv .uv", r".uv\Scripts\python -m pip install uv"),
    ]:
        assert lines.index(make) < lines.index(install)
    assert all(line.startswith(".uv") for line in lines if "pip" in line)


def test_every_setting_is_documented():
    assert [name for name in SETTINGS if f"`{name}`" not in PAGE] == []


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
