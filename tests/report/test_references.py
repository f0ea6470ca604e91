"""Every work that the product cites has a reference."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

from explorer.analysis.word_lists import presets, weat_tests
from explorer.corpus.catalogue import catalogue
from explorer.report.references import references_in

ROOT = Path(__file__).parents[2]
NAME = r"[A-Z][^\W\d]+"
CITATION = re.compile(
    rf"(?P<first>{NAME})(?:, {NAME})*(?: et al\.| and others| and {NAME}|(?= \())"
    r",? \(?(?P<year>(?:19|20)\d\d)\b\)?"
)


def shown_strings(path):
    """Those of a module that can reach a user: all but its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


def citations():
    texts = [preset.source for kind in ("axes", "lists") for preset in presets(kind).values()]
    texts += [test.source for test in weat_tests().values()]
    texts += [entry.source for entry in catalogue().values()]
    for path in [*(ROOT / "explorer").rglob("*.py"), *(ROOT / "pages").glob("*.py")]:
        texts += shown_strings(path)
    return {found[0]: (found["first"], found["year"]) for text in texts for found in CITATION.finditer(text)}


def test_every_citation_finds_a_work_of_that_first_author_and_year():
    found = citations()
    assert {"Kozlowski", "Monteith", "Pennington", "Garg", "McInnes"} <= {
        first for first, _ in found.values()
    }
    lacking = [
        citation
        for citation, (first, year) in found.items()
        if not any(work.startswith(first) and f"({year})" in work for work in references_in(citation))
    ]
    assert lacking == []


@pytest.mark.parametrize(
    ("key", "author"), [("20 Newsgroups", "Lang"), ("State of the Union", "Peters"), ("text8", "Mahoney")]
)
def test_a_source_without_a_year_has_a_reference_too(key, author):
    (entry,) = (entry for entry in catalogue().values() if entry.title == key)
    (reference,) = references_in(entry.source)
    assert reference.startswith(author)


def test_two_works_of_the_same_authors_and_year_are_told_apart():
    maths, science = (
        references_in(weat_tests()[title].source) for title in ("7. Maths and arts", "8. Science and arts")
    )
    assert len(maths) == len(science) == 2
    assert "Harvesting" in maths[1] and "Math = male" in science[1]


def test_every_form_belongs_to_its_own_work():
    for work in tomllib.loads((ROOT / "explorer/report/references.toml").read_text("utf-8"))["works"]:
        for form in work["cited_as"]:
            assert work["reference"] in references_in(f"As in {form}.")
            assert re.match(r"\w+", work["reference"])[0] in form
