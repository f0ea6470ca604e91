import bz2
import csv
import gzip
import io
import json
import lzma
import tarfile
import tracemalloc
import zipfile
from contextlib import suppress

import docx
import openpyxl
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

import explorer
from explorer.analysis.question_sets import parse_test_set
from explorer.corpus import files
from explorer.corpus.options import ReadOptions
from explorer.corpus.parts import Rule, matching
from explorer.corpus.reader import preview_corpus
from tests.damage import spoiled

TEXTS = [
    "The ferry left at dawn, full of apples.",
    "Gulls followed it; nobody knew why.",
    "Später kam der Regen über das Meer.",
]
WORDS = [text.lower().translate(str.maketrans("", "", ",;.")).split() for text in TEXTS]
ROWS = [["id", "story", "year"], *([str(i), text, str(1990 + i)] for i, text in enumerate(TEXTS))]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def delimited(rows, separator=",", **dialect):
    csv.writer(text := io.StringIO(), delimiter=separator, **dialect).writerows(rows)
    return text.getvalue()


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def word_file():
    document = docx.Document()
    document.add_paragraph(TEXTS[0])
    document.add_table(1, 1).cell(0, 0).text = TEXTS[1]
    document.add_paragraph(TEXTS[2])
    document.save(data := io.BytesIO())
    return data.getvalue()


def pdf(lines):
    text = "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{font}/Contents 4 0 R>>",
        f"<</Length {len(text)}>>stream\n{text}\nendstream",
    ]
    body = "".join(f"{i} 0 obj\n{content}\nendobj\n" for i, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("cp1252")


TABLES = {
    "comma.csv": delimited(ROWS),
    "semicolon.csv": delimited(ROWS, ";").encode("cp1252"),
    "pipes.csv": delimited(ROWS, "|"),
    "tabs.tsv": delimited(ROWS, "\t"),
    "excel unicode.txt": delimited(ROWS, "\t").encode("utf-16"),
    "hint.csv": "sep=;\n" + delimited(ROWS, ";"),
    "single quotes.csv": delimited(ROWS, ";", quotechar="'", quoting=csv.QUOTE_ALL),
    "titled.csv": delimited([["Harbour survey"], ["Exported in May"], [], *ROWS]),
    "titled and padded.csv": delimited(
        [["Harbour survey", "", ""], ["", "", ""], *ROWS[:2], ["", "", ""], *ROWS[2:]]
    ),
    "trailing separators.csv": delimited([[*row, ""] for row in ROWS]),
    "unquoted commas.csv": "\n".join(map(",".join, ROWS)),
    "stray quote.tsv": "\n".join(map("\t".join, ROWS)).replace("The ferry", '"The ferry'),
    "two stray quotes.tsv": "\n".join(map("\t".join, ROWS))
    .replace("The ferry", '"The ferry')
    .replace("why.", 'why."'),
    "sheet.xlsx": workbook([["Harbour survey"], [], *ROWS]),
    "list.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"version": 2, "data": {"items": RECORDS}}),
    "pandas.json": pd.DataFrame(RECORDS).to_json(),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "lines.jsonl.xz": lzma.compress("\n".join(map(json.dumps, RECORDS)).encode()),
    "TABLE.CSV.GZ": gzip.compress(delimited(ROWS).encode()),
}
OTHERS = {
    "no header.csv": delimited(ROWS[1:]),
    "one column.csv": "\n".join(["text", *TEXTS]),
    "one column, no header.csv": "\n".join(TEXTS),
    "strings.json": json.dumps(TEXTS),
    "plain.txt.bz2": bz2.compress("\n".join(TEXTS).encode()),
    "page.html": (
        "<title>x</title><nav>Home</nav><script>var "
        f"a</script><p>{TEXTS[0]}<li>Gul<b>ls</b>\n{TEXTS[1][6:]}<p>{TEXTS[2]}"
    ),
    "notes.md": (
        f"---\na: b\n---\n# {TEXTS[0]}\n```\ncode here\n```\n- "
        f"[Gulls](http://x.org) *followed*\n{TEXTS[1][15:]}\n\n{TEXTS[2]}"
    ),
    "tei.xml": '<?xml version="1.0"?><TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>No '
    "thanks</title></teiHeader><text>"
    '<p>The <choice><sic>fery</sic><corr>ferry</corr></choice> left at dawn, full of ap-<lb break="no"/>ples.</p>'
    f"<p><hi>G</hi>{TEXTS[1][1:]}</p><p>{TEXTS[2]}</p></text></TEI>",
    "letter.docx": word_file(),
    "paper.pdf": pdf(["The ferry left at dawn, full of ap-", "ples.", *TEXTS[1:]]),
    "nested.zip": zipped(
        {
            "../../a.txt": TEXTS[0],
            "b.zip": zipped({"b.txt.gz": gzip.compress(TEXTS[1].encode())}),
            "c": TEXTS[2],
        }
    ),
    "folder.tgz": tarred({f"./{i}.txt": text.encode() for i, text in enumerate(TEXTS)}),
}


@pytest.mark.parametrize("name", [*TABLES, *OTHERS])
def test_every_format_gives_the_same_words(read, name):
    corpus = read((TABLES | OTHERS)[name], name, encoding_if_unsure="cp1252")
    assert list(corpus.sentences()) == WORDS
    if name in TABLES:
        assert corpus.documents[["id", "year"]].to_numpy().tolist() == [[row[0], row[2]] for row in ROWS[1:]]


@given(
    texts=st.lists(st.text(" ,;\"'|\t\n\u2028ab", max_size=30), min_size=3, max_size=8),
    separator=st.sampled_from(",;\t|"),
)
@example(texts=["", "", "|\n|;"], separator="|")
def test_a_written_table_reads_back_row_for_row(read, texts, separator):
    rows = [[str(i), f"row number {i} says {text} end", "label"] for i, text in enumerate(texts)]
    corpus = read(delimited([["id", "text", "kind"], *rows], separator).encode("utf-8-sig"), "t.csv")
    assert corpus.documents[["id", "kind"]].to_numpy().tolist() == [[row[0], "label"] for row in rows]


@given(text=st.text(",;\t|\"' \n\r\0\x1fab1.", max_size=60), header=st.sampled_from([None, True, False]))
def test_any_table_gives_a_corpus_or_an_input_error(read, text, header):
    with suppress(explorer.InputError):
        assert set("".join(read(text, "t.csv", header=header, encoding="utf-8").words)) <= set("ab1.,;'")
    with suppress(explorer.InputError):
        assert len(parse_test_set(text.encode())) > 0


@given(name=st.sampled_from([*TABLES, *OTHERS]), data=st.data())
def test_a_damaged_file_gives_a_corpus_or_an_input_error(read, name, data):
    good = (TABLES | OTHERS)[name]
    with suppress(explorer.InputError):
        corpus = read(data.draw(spoiled(good.encode() if isinstance(good, str) else good)), name)
        assert corpus.n_tokens == corpus.frequencies.sum() > 0
        assert len(corpus.documents) == corpus.n_documents


def test_the_text_column_can_be_chosen_and_the_rest_filters(read):
    table = delimited(
        [["title", "body", "year"], *([f"Short title {i}", TEXTS[i % 3], 1900 + i] for i in range(20))]
    )
    assert read(table, "a.csv", text_column="title").sentence(0) == ["short", "title", "0"]
    assert matching(read(table, "a.csv", text_column="body"), Rule(column="year", below=1905)).sum() == 5
    with pytest.raises(explorer.InputError, match="no column “Text”. Choose from “title”, “body”, “year”"):
        read(table, "a.csv", text_column="Text")


def test_a_stray_cell_in_the_far_corner_of_a_sheet_does_no_harm(read):
    book = openpyxl.load_workbook(io.BytesIO(workbook(ROWS)))
    book.active["XFD200000"] = "x"
    book.save(data := io.BytesIO())
    assert list(read(data.getvalue(), "a.xlsx").sentences())[:3] == WORDS


def test_a_very_long_cell_is_read(read):
    assert (
        read(delimited([["id", "text"], [1, "many words " * 30_000], [2, "few words"]]), "a.csv").n_tokens
        == 60_002
    )


def test_a_folder_is_read_and_what_cannot_be_is_listed(tmp_path):
    for name, content in {
        "a.txt": b"Some good text.",
        "scan.pdf": pdf([]),
        "bad.docx": b"\0\1\2",
        ".hidden": b"no no",
    }.items():
        (tmp_path / name).write_bytes(content)
    corpus = explorer.read_corpus(tmp_path)
    assert corpus.words == ["some", "good", "text"]
    assert [
        "bad.docx" in corpus.notes[0],
        "“scan.pdf” was skipped: the PDF has no text" in corpus.notes[1],
    ] == [True, True]


def test_a_saved_website_gives_only_its_prose(read):
    page = "<ul class='docnav'><li>Prev</ul><div role=navigation>Home</div><p>Real words here.</p>"
    pictures = {f"{i}.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(99) for i in range(8)}
    corpus = read(zipped(pictures | {"a.html": page, "a.css": "p { margin: 0 auto; }"}), "site.zip")
    assert corpus.words == ["real", "words", "here"]
    assert [note.split(" skipped")[0] for note in corpus.notes] == ["“a.css” was", "8 files were"]


def test_a_pdf_s_lines_are_joined_among_its_tables(read):
    prose = [
        "The harbour wall was built again after the storm, at a cost that the",
        "council had not foreseen.",
    ]
    corpus = read(pdf(["Table 1", "North 4", "South 9", "East 2", "West 7", *prose]), "a.pdf")
    assert corpus.sentence_text(corpus.n_sentences - 1) == " ".join(prose)


def test_a_zip_with_a_damaged_name_is_refused(read):
    with pytest.raises(explorer.InputError, match="damaged"):
        read(zipped({"né.txt": "a b c"}).replace("é".encode(), b"\xc5\x00"), "a.zip")


def test_xml_entities_are_not_expanded(read):
    with pytest.raises(explorer.InputError, match="entities"):
        read('<!DOCTYPE a [<!ENTITY x "ha ha"><!ENTITY y "&x;&x;">]><a>&y;</a>', "a.xml")


def test_limits_are_enforced_quickly_and_in_little_memory(read, monkeypatch):
    bomb = b"word word\n" * 30_000_000
    packed = {
        "a.zip": zipped({"a.txt": bomb}),
        "a.csv.gz": gzip.compress(bytes(1 << 20).replace(b"\0", b"a")) * 3000,
    }
    del bomb
    for name, data in packed.items():
        tracemalloc.start()
        with pytest.raises(explorer.InputError, match="unpacks to more than"):
            read(data, name)
        assert tracemalloc.get_traced_memory()[1] < 250e6
        tracemalloc.stop()
    nested = b"a b"
    for _ in range(6):
        nested = zipped({"inner.zip": nested})
    with pytest.raises(explorer.InputError, match="levels deep"):
        read(nested, "deep.zip")
    monkeypatch.setattr(files, "MAX_MEMBERS", 5)
    with pytest.raises(explorer.InputError, match="more than 5 files"):
        read(zipped({f"{i}.txt": "a b" for i in range(6)}), "many.zip")


def test_a_chosen_encoding_reads_what_could_not_be_guessed_but_no_pictures(tmp_path):
    (tmp_path / "poem.txt").write_bytes(("\x1b[32m春天\x1b[m\x1b[33m来了\x1b[m。\n" * 40).encode("gbk"))
    Image.effect_noise((60, 60), 50).save(tmp_path / "scan.png")
    Image.effect_noise((60, 60), 50).save(tmp_path / "scan.jpg")
    assert preview_corpus(tmp_path, ReadOptions()).reading.has_undecoded
    corpus = explorer.read_corpus(tmp_path, encoding="gb18030")
    assert "".join(corpus.sentence(0)) == "春天来了" and corpus.n_documents == 1
