"""A replication pack's script makes every kind of pinned table again."""

import io
import json
import re
import subprocess
import sys
import zipfile

import bibtexparser
import pandas as pd
import pytest

import explorer
from explorer.analysis.recipes import analyses
from explorer.corpus.uses import uses_of
from explorer.jobs.kinds.training import Sweep
from explorer.library.library import Library
from explorer.library.manifests import QuestionsManifest
from explorer.progress import silent
from explorer.report import pack, references
from explorer.report.report import Report
from tests import study
from tests.pins import pin_a_picture
from tests.ui.pages import Page

PAIRS = "king queen 9\nman woman 8\nboy girl 8\nking soup 1\nparis rome 7\ndog cat 7\nhe she 9\nnurse paris 1\nzzz king 2\n"
PAIRS += "father mother 9\nfrance italy 8\nboy paris 0\nking prince 8\n"
ANALOGIES = ": family\n" + "man king woman queen\nhe his she her\nboy girl man paris\n" * 8
GENDER = {"axis": "Gender, ten pairs"}
KINGDOM_VIEWS = [
    ("neighbours", {"word": "king - man + woman", "least": 100}),
    ("neighbours", {"view": "Graph", "side": "output"}),
    ("neighbours", {"view": "Why close?", "side": "single"}),
    ("neighbours", {"view": "Compare a list"}),
    ("analogies", {"method": "mul", "expected": "queen"}),
    ("bias", {"word": "nurse"}),
    *[("bias", {"view": view, **GENDER}) for view in ("two", "scan", "check", "weat", "measures", "remove")],
    (
        "bias",
        {"view": "check", "axis": "own", "axis_text": "he, she\nparis, rome", "list": "Common subjects"},
    ),
    ("bias", {"view": "placebo"}),
    ("map", {"method": "tsne", "colour": "axis"}),
    ("map", {"method": "pca", "show": "around", "around": "king", "solid": True}),
    ("map", {"method": "lapse"}),
    *[("compare", {"view": view}) for view in ("Overview", "One word", "Changed words", "Axis", "Map")],
    ("compare", {"view": "Sweep a setting"}),
    *[("evaluate", {"view": view}) for view in ("Health", "Sentence completion")],
    ("evaluate", {"view": "My own test", "test": "1" * 16}),
    ("evaluate", {"view": "My own test", "test": "2" * 16}),
    ("learn", {"view": "2. From text to examples"}),
    ("learn", {"view": "3. One step", "objective": "negative-sampling"}),
    ("learn", {"view": "3. One step", "objective": "hierarchical-softmax"}),
    ("learn", {"view": "4. Many steps"}),
]
STUDY_VIEWS = [
    ("passages", {"word": "bank", "by": "year", "low": 1950, "sort": "right"}),
    ("passages", {"word": "bank", "view": "Words near it"}),
    ("passages", {"word": "bank", "view": "Words near it", "beside": "table"}),
    *[("change", {"word": "bank", "view": view}) for view in ("Meaning", "Frequency", "On an axis")],
    ("change", {"word": "table", "by": "side", "control": "year"}),
    ("change", {"by": "side", "view": "Words that differ most"}),
    ("concepts", {"list_text": "loan, cash"}),
    ("concepts", {"list_text": "loan, cash", "view": "2. Score the documents", "by": "party"}),
    ("concepts", {"list_text": "loan, cash", "view": "2. Score the documents", "by": ""}),
    ("concepts", {"view": "Search by meaning"}),
    ("concepts", {"view": "Search by meaning", "like": 3}),
    ("evaluate", {"view": "Classification", "label": "side"}),
    ("train", {}),
    ("corpus", {"view": "Vocabulary"}),
    ("corpus", {"view": "Documents", "named": "Paper 1"}),
]


def pin_everything(page):
    for button in page.app.button:
        if button.label.startswith("Run the placebo"):
            page.press(button.label)
    page.finish_jobs()
    tables = [button.key.removeprefix("pin_") for button in page.app.button if button.label == "Pin"]
    pictures = [key for key, data in page.components.items() if "title" in data]
    for key in [*tables, *pictures]:
        page.pin(key)


def unpacked(library, folder, with_data):
    stream = io.BytesIO()
    pack.write_pack(library, stream, with_data=with_data)
    zipfile.ZipFile(stream).extractall(folder)
    return folder


def run_script(folder):
    ran = subprocess.run([sys.executable, folder / "remake.py"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def without_times(table):
    is_a_time = table.iloc[:, 0].astype(str) == "Training time"
    return table[~is_a_time].drop(columns="seconds", errors="ignore")


@pytest.mark.slow
def test_every_kind_of_pin_is_made_again(tmp_path, kingdom_model, random_model):
    library = Library(tmp_path / "library")
    papers = study.stocked(library)
    corpus = library.add_corpus(kingdom_model.corpus, "Kingdom")
    other = library.add_model(
        explorer.train(kingdom_model.corpus, window=2, replicas=10), "Narrow", corpus=corpus
    )
    kingdom = library.add_model(kingdom_model, "Kingdom", corpus=corpus)
    started = library.add_model(
        explorer.train(kingdom_model.corpus, start_from=kingdom_model, epochs=1, replicas=10),
        "Started",
        corpus=corpus,
    )
    words = sorted(
        set(explorer.read_test_set(explorer.paths.gensim_data("wordsim353.tsv")).iloc[:, :2].stack())
    )
    imported = library.add_model(random_model(words), "Imported")
    library.tests.add("Pairs", QuestionsManifest(text=PAIRS), "1" * 16)
    library.tests.add("Analogies", QuestionsManifest(text=ANALOGIES), "2" * 16)
    Sweep(corpus=corpus, settings=kingdom_model.record.settings, setting="architecture").run(library, silent)

    for name, query in KINGDOM_VIEWS:
        pin_everything(
            Page(library, name, model=kingdom, other=other, **query)
            if name == "compare"
            else Page(library, name, model=kingdom, **query)
        )
    for name, query in STUDY_VIEWS:
        pin_everything(
            Page(library, name, model=papers, corpus=library.models.item(papers).manifest.corpus, **query)
        )
    first_use = uses_of(library.model(papers).corpus, "bank").starts[0]
    Page(library, "passages", model=papers, word="bank", at=first_use).press("Pin this passage").press(
        "Pin it"
    )
    pin_everything(Page(library, "neighbours", model=started, view="Own words"))
    pin_everything(Page(library, "evaluate", model=imported, view="WordSim-353"))
    pin_everything(
        Page(library, "map", model=kingdom, method="pca").send("map", "lassoed", ["king", "queen"])
    )

    assert [pin.title for pin in Report(library).pins() if pin.remake is None] == []
    folder = unpacked(library, tmp_path / "pack", with_data=True)
    script = (folder / "remake.py").read_text("utf-8")
    assert set(re.findall(r"explorer\.analyse\(\s*'([^']+)'", script)) == set(analyses())
    assert set(re.findall(r"explorer\.(\w+)", script)) <= set(explorer.__all__)

    run_script(folder)
    for pinned in sorted((folder / "tables").iterdir()):
        tables = [without_times(pd.read_csv(path)) for path in (pinned, folder / "again" / pinned.name)]
        pd.testing.assert_frame_equal(*tables, atol=1e-5, obj=pinned.name)


def test_without_the_text_the_script_reads_the_authors_files(library, tmp_path, read):
    text = "The cat sat on the warm mat. The dog sat on the cold step. " * 40
    corpus = read(text, keep_case=True)
    model = library.add_model(explorer.train(corpus), "Pets", corpus=library.add_corpus(corpus, "Pets"))
    Page(library, "neighbours", model=model, word="cat").pin("neighbours")
    pin_a_picture(Report(library), "From before")
    folder = unpacked(library, tmp_path / "pack", with_data=False)

    assert not any(b"sat on" in path.read_bytes() for path in folder.rglob("*.*"))
    assert "leaves out result 2" in (folder / "README.txt").read_text("utf-8")
    assert (
        json.loads((folder / "settings.json").read_text("utf-8"))["corpus_1"]["sha256"] == corpus.fingerprint
    )
    (folder / "corpus_1").mkdir()
    (folder / "corpus_1" / "pets.txt").write_text(text)
    assert run_script(folder) == "01-neighbours-of-cat.csv is the same\n"
    (folder / "corpus_1" / "pets.txt").write_text(text + "One more.")
    with pytest.raises(AssertionError, match="not the same text"):
        run_script(folder)


def test_a_users_words_stay_text_in_the_script_and_the_lists_are_kept(library, tmp_path, random_model):
    words = ["he", "she", "');raise(1)#", "a\\", "nurse"]
    model = library.add_model(random_model(words), "'\nraise")
    Page(library, "bias", model=model, list="own", list_text="\n".join(words[2:]).replace(";", "")).pin(
        "axis"
    )
    folder = unpacked(library, tmp_path / "pack", with_data=True)
    assert run_script(folder).endswith("is the same\n")
    assert explorer.read_word_list(folder / "word-lists.csv")["My words"][-1] == "nurse"


def test_every_reference_becomes_bibtex():
    cited = [work["reference"] for work in references._WORKS]
    entries = bibtexparser.parse_string(references.as_bibtex(cited)).entries
    assert len({entry.key for entry in entries}) == len(cited)
    (garg,) = (entry for entry in entries if entry.key == "garg2018")
    assert garg["author"] == "Garg and Schiebinger and Jurafsky and Zou"
    assert garg["title"] == "{Word embeddings quantify 100 years of gender and ethnic stereotypes}"


def test_an_unknown_analysis_or_argument_is_named(random_model):
    with pytest.raises(explorer.InputError, match="Choose from .*neighbours"):
        explorer.analyse("neighbors")
    with pytest.raises(explorer.InputError, match="lenght"):
        explorer.analyse("neighbours", model=random_model(), query="w1", limits={"lenght": 3})
