"""Reading neither loses text nor picks the wrong text, however a file is laid out."""

import io
import json
from collections import Counter

import docx
import pandas as pd
import pytest
from click.testing import CliRunner
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.cli import main
from explorer.corpus import reader
from explorer.corpus.options import ReadOptions
from tests.corpus.test_formats import delimited, zipped

STORIES = [
    f"The {who} walked down to the {where} and waited there for the evening boat."
    for who in ("baker", "pilot", "weaver")
    for where in ("pier", "market", "bridge", "quay")
]
CITATIONS = "; ".join(
    f"Roe B., Tides revisited, Sea Letters, {n}, pp. {n}-{n + 9}, ({1990 + n})" for n in range(9)
)


def words_of(*texts):
    return Counter(" ".join(texts).lower().replace(".", " ").replace(",", " ").split())


def texts_of(corpus):
    return [corpus.sentence_text(i) for i in range(corpus.n_sentences)]


@given(
    more=st.lists(st.sampled_from(["Yes.", "Well, it rained.", '"Never" was all', *STORIES]), max_size=2),
    after=st.integers(0, 11),
    layout=st.sampled_from([("talk.txt", "\t"), ("talk.tsv", "\t"), ("talk.csv", ",")]),
    stamped=st.booleans(),
)
def test_a_turn_keeps_its_later_paragraphs(read, more, after, layout, stamped):
    name, separator = layout
    turns = [[["Anke:", "Jörg:"][i % 2], story] for i, story in enumerate(STORIES)]
    lines = [separator.join([f"00:{i + 10}", *turn] if stamped else turn) for i, turn in enumerate(turns)]
    lines[after + 1 : after + 1] = more
    corpus = read("\n\n".join(lines), name)
    assert corpus.n_documents == len(STORIES)
    assert corpus.counts == words_of(*STORIES, *(text.replace('"', "") for text in more))


def test_a_transcript_keeps_its_preamble_and_its_first_turn(read):
    turns = [f"{'AB'[i % 2]}:\t{story}" for i, story in enumerate(STORIES)]
    corpus = read("\n".join(["Recorded at the regatta.", "Chair:\tWelcome", *turns]), "talk.txt")
    assert corpus.counts == words_of("Recorded at the regatta. Welcome", *STORIES)


def test_an_unquoted_line_break_in_a_middle_column_is_mended(read):
    lines = ["id,story,year", *(f"{i},{story},1990" for i, story in enumerate(STORIES))]
    lines += ["12,It rained.", "Later, it cleared.", "Then it snowed.,1991", "13,All was still.,1992"]
    corpus = read("\n".join(lines), "a.csv")
    assert corpus.counts == words_of(*STORIES, "It rained. Later, it cleared. Then it snowed. All was still.")
    assert corpus.documents["year"].tolist()[-2:] == ["1991", "1992"]


def test_a_row_with_no_text_adds_nothing_to_the_row_above(read):
    rows = [["id", "town", "story"], *([f"r{i}", "Northby", story] for i, story in enumerate(STORIES))]
    assert read(delimited([*rows, ["r12"], ["r13", "Southby"]]), "a.csv").counts == words_of(*STORIES)


@pytest.mark.parametrize(("separator", "lines"), [(";", 30_000), ("\t", 110_000)])
def test_a_whole_book_in_one_cell_is_one_document(read, separator, lines):
    rows = [["Text", "Jahr"], ["Es war, wie es war.\n" * lines, 1900], ["Ein kurzes Buch.", 1901]]
    corpus = read(delimited(rows, separator), "a.csv")
    assert corpus.documents["Jahr"].tolist() == ["1900", "1901"]
    assert corpus.counts["war"] == 2 * lines


@pytest.mark.parametrize(
    ("first", "ids"),
    [
        ("Lovely", [f"r{i:03}" for i in range(13)]),
        ("No comment", [str(i) for i in range(13)]),
        ("很好", [f"{(i + 1) * 2_654_435_761:012x}" for i in range(13)]),
        ("Lovely regatta today", "Ann Bob Cyd Dee Eve Fay Gus Hal Ida Jo Kim Lou Max".split()),
        ("It was fine.", ["neutral", *["good", "bad"] * 6]),
    ],
)
def test_a_short_first_text_is_no_header(read, first, ids):
    assert read(delimited(zip(ids, [first, *STORIES], strict=True)), "a.csv").n_documents == 13


@pytest.mark.parametrize(
    "header", [["Kennung", "Freitext"], ["name", "your main worry"], ["编号", "评论"], ["Q1", "How was it?"]]
)
def test_a_header_in_any_words_is_no_document(read, header):
    corpus = read(delimited([header, *([f"r{i}", story] for i, story in enumerate(STORIES))]), "a.csv")
    assert (corpus.n_documents, corpus.columns) == (12, header[:1])


@given(
    names=st.sampled_from([("AB", "CR"), ("Résumé", "Ouvrages cités"), ("摘要", "参考文献"), ("b", "c")]),
    order=st.permutations(range(3)),
)
def test_citations_are_not_the_text_whatever_they_are_called(read, names, order):
    rows = [["year", *names], *([2000 + i, story, f"{CITATIONS} {i}"] for i, story in enumerate(STORIES))]
    corpus = read(delimited([[row[i] for i in order] for row in rows]), "a.csv")
    assert corpus.counts == words_of(*STORIES)


def test_a_long_article_outweighs_its_abstract(read):
    rows = [["abstract", "article"], *([f"{story} " * 15, f"In full. {story} " * 90] for story in STORIES)]
    assert read(delimited(rows), "a.csv").counts["full"] == 90 * len(STORIES)


def test_the_text_column_is_found_below_many_blank_answers(read):
    rows = [["town", "answer"], *[["Old Northby", ""]] * 300, *(["Old Southby", story] for story in STORIES)]
    assert read(delimited(rows), "a.csv").counts == words_of(*STORIES)


def yearly_tables(odd_columns):
    usual = delimited([["id", "story", "remark"], *([i, story, "ok"] for i, story in enumerate(STORIES))])
    cells = {"id": "1", "story": "It rained all day.", "remark": "Checked against the archive copy " * 3}
    odd = delimited([odd_columns, *([cells.get(name.lower(), "7") for name in odd_columns] for _ in "ab")])
    return usual, odd


@pytest.mark.parametrize("odd_year", [2001, 2003])
@pytest.mark.parametrize(
    "columns", [["id", "story", "remark"], ["Remark", "ID", "Story"], ["id", "story", "remark", "page"]]
)
def test_tables_that_share_columns_share_their_text_column(read, odd_year, columns):
    usual, odd = yearly_tables(columns)
    tables = sorted({"2002.csv": usual, f"{odd_year}.csv": odd}.items())
    corpus = read(zipped(dict(tables)), "years.zip")
    assert corpus.counts == words_of(*STORIES, *["It rained all day."] * 2)


def test_a_preview_and_the_whole_agree_on_the_text_column(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "_PREVIEW_CHARACTERS", 500)
    usual, odd = yearly_tables(["id", "story", "remark"])
    for year, table in enumerate([odd, *[usual] * 9], 2000):
        (tmp_path / f"{year}.csv").write_text(table)
    preview = reader.preview_corpus(tmp_path, ReadOptions())
    assert not preview.complete
    note = "The text was taken from the column “story”."
    assert preview.corpus.notes == explorer.read_corpus(tmp_path).notes
    assert preview.corpus.notes[-1] == note


def test_tables_with_other_columns_each_give_their_own_text(read):
    def table(column):
        return delimited([["title", column], *([f"Short title {i}", s] for i, s in enumerate(STORIES))])

    tables = {f"{i}.csv": table("story") for i in range(9)} | {"z.csv": table("récit")}
    corpus = read(zipped(tables), "a.zip")
    assert corpus.counts == words_of(*STORIES * 10)
    assert "The text was taken from the column “récit” in “z.csv”." in corpus.notes


def records(texts):
    return [{"Satz": text, "label": 1} for text in texts]


WRAPPERS = {
    "splits": lambda a, b: {"train": records(a), "test": records(b)},
    "no labels in one": lambda a, b: {"früh": records(a), "spät": [{"Satz": text} for text in b]},
    "nested": lambda a, b: {"version": "1.0", "data": {"x": records(a), "y": records(b)}, "tags": ["a b"]},
    "each wrapped": lambda a, b: {"train": {"n": 1, "rows": records(a)}, "dev": {"n": 2, "rows": records(b)}},
    "bare texts": lambda a, b: {"pos": a, "neg": b},
    "columns": lambda a, b: {"train": {"Satz": a, "n": [1] * len(a)}, "test": {"Satz": b, "n": [1] * len(b)}},
    "beside users": lambda a, b: {"users": [{"name": "Ann Roe"}], "posts": records(a), "replies": records(b)},
    "pandas split": lambda a, b: json.loads(pd.DataFrame(records(a + b)).to_json(orient="split")),
    "two sorts": lambda a, b: [{"body": text} for text in a] + [{"selftext": text} for text in b],
}


@given(wrapper=st.sampled_from(list(WRAPPERS)), cut=st.sampled_from([1, 4, 6, 11]))
def test_every_list_of_like_records_is_read(read, wrapper, cut):
    corpus = read(json.dumps(WRAPPERS[wrapper](STORIES[:cut], STORIES[cut:])), "a.json")
    assert texts_of(corpus) == STORIES
    assert corpus.n_documents == len(STORIES)


def test_a_record_says_which_list_it_came_from(read):
    corpus = read(json.dumps(WRAPPERS["splits"](STORIES[:2], STORIES[2:3])), "a.json")
    assert corpus.documents["group"].tolist() == ["train", "train", "test"]


def test_a_post_is_read_with_its_replies(read):
    assert (
        texts_of(read(json.dumps({"Satz": STORIES[0], "replies": records(STORIES[1:])}), "a.json")) == STORIES
    )


def test_a_long_post_is_not_lost_to_its_longer_list_of_references(read):
    post = {"story": " ".join(STORIES), "cited": [f"{CITATIONS} {i}" for i in range(3)]}
    corpus = read(json.dumps(post), "a.json")
    assert "baker" in corpus.counts


def test_a_list_of_unlike_records_is_named(read):
    corpus = read(json.dumps({"posts": records(STORIES), "users": [{"bio": STORIES[0]}]}), "a.json")
    assert corpus.n_documents == len(STORIES)
    assert "the text under “users” was left out" in corpus.notes[-1]


JSON_VALUES = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "two words", STORIES[0]]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["0", "1", "train", "test", "text", "columns", "data"]), inner)
    ),
)


@given(JSON_VALUES)
def test_any_json_gives_a_corpus_or_an_input_error(read, value):
    try:
        corpus = read(json.dumps(value), "a.json")
    except explorer.InputError:
        return
    assert corpus.counts.get("baker", 0) <= json.dumps(value).count("baker")


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(paragraphs, **notes):
    document = docx.Document()
    for paragraph in paragraphs:
        document.element.body.append(parse_xml(f"<w:p {nsdecls('w')}>{paragraph}</w:p>"))
    for kind, texts in notes.items():
        inner = "".join(
            f'<w:{kind} w:id="{i}"><w:p>{text}</w:p></w:{kind}>' for i, text in enumerate(texts, 1)
        )
        xml = f"<w:{kind}s {nsdecls('w')}>{inner}</w:{kind}s>".encode()
        part = Part(PackURI(f"/word/{kind}s2.xml"), "application/xml", xml, document.part.package)
        document.part.relate_to(part, getattr(RELATIONSHIP_TYPE, f"{kind.upper()}S"))
    document.save(data := io.BytesIO())
    return data.getvalue()


def test_a_word_file_is_read_with_its_notes_and_with_its_changes_accepted(read):
    def mark(number):
        return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'

    paragraphs = [
        f"<w:moveFrom>{run('It moved. ')}{mark(1)}</w:moveFrom>{run('It stayed.')}",
        f"{run('A light')}<w:del><w:r><w:tab/><w:delText>x</w:delText></w:r></w:del><w:ins>{run('house.')}</w:ins>",
        f"<w:moveTo>{run('It moved.')}{mark(2)}</w:moveTo>",
    ]
    endnote = f"{run('An endnote.')}<w:moveFrom>{run(' Not here.')}</w:moveFrom>"
    corpus = read(word_file(paragraphs, footnote=[run("A footnote.")] * 2, endnote=[endnote]), "a.docx")
    assert texts_of(corpus) == ["It stayed.", "A lighthouse.", "It moved.", "A footnote.", "An endnote."]


def test_a_few_skipped_files_are_named_in_one_note(read):
    corpus = read(zipped({"text.txt": STORIES[0]} | {f"{name}.doc": "x" for name in "abcde"}), "a.zip")
    assert corpus.notes[0].startswith("5 files were skipped (“a.doc”, “b.doc”, “c.doc”, “d.doc”, “e.doc”).")
    assert len(corpus.notes) == 1


def test_thousands_of_skipped_files_are_all_named_after_the_other_notes(read):
    names = [f"{'deep/' * 20}{i}.doc" for i in range(2000)]
    members = {"text.txt": STORIES[0], "copy.txt": STORIES[0]} | dict.fromkeys(names, "x")
    notes = read(zipped(members), "a.zip", drop_duplicates=True).notes
    assert notes[0].startswith("2,000 files were skipped")
    assert notes[1] == "1 duplicate document left out."
    assert max(note.count(".doc") for note in notes) == 10
    named = Counter(part.split("”")[0] for note in notes for part in note.split("“")[1:])
    assert named == Counter(names)


@pytest.mark.parametrize("has_text", [True, False])
def test_the_command_line_names_every_skipped_file(tmp_path, has_text):
    folder = tmp_path / "texts"
    folder.mkdir()
    names = [f"old{i}.doc" for i in range(25)]
    for name in names:
        (folder / name).write_text("x")
    if has_text:
        (folder / "text.txt").write_text(" ".join(STORIES))
    result = CliRunner().invoke(main, ["train", str(folder), "--name", "Texts", "--epochs", "1"])
    assert result.exit_code == (0 if has_text else 1)
    assert [name for name in names if f"“{name}”" not in result.output] == []
