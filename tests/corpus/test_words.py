import textwrap
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import explorer
from explorer.corpus.builder import Document
from explorer.corpus.passages import passages, passages_from
from explorer.corpus.reader import corpus_from
from explorer.corpus.sentences import split_sentences
from explorer.corpus.stop_words import SUGGESTED
from explorer.corpus.sufficiency import repeated_share
from explorer.corpus.tokeniser import Tokeniser, is_japanese
from explorer.corpus.wrapping import unwrapped

PROSE = (
    "The harbour was quiet that morning, and Mr. Holm walked down to the boats with a basket of bread. "
    "Nobody had seen the ferry since Tuesday, although the lighthouse keeper swore that he had heard its horn. "
    "By noon the fog had lifted and the whole village stood along the pier to watch it come in."
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("தமிழ் மொழி", "தமிழ் மொழி"),
        ("ฉันทำงาน", "ฉัน ทำงาน"),
        ("L’homme qu'il aime", "l homme qu il aime"),
        ("O'Neill's ﬁve o’clock", "o'neill's five o'clock"),
        ("ΟΔΟΣ Ｔｏｋｙｏ", "οδος tokyo"),
        ("مدرسة في كتاب", "مدرسة في كتاب"),
        ("write to a@b.org or www.b.org/x now", "write to or now"),
    ],
)
def test_words_in_many_scripts(text, words):
    assert Tokeniser().words(text) == words.split()


@given(
    st.lists(
        st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from(" .\n'-ab"), max_size=40),
        min_size=1,
        max_size=5,
    )
)
def test_batch_tokenising_equals_tokenising_word_by_word(texts):
    texts = [f"one two\n\n{text}" for text in texts]
    corpus = corpus_from(Document(str(i), [text]) for i, text in enumerate(texts))
    assume(not corpus.tokeniser.persian)
    expected = [
        w
        for text in texts
        for s in split_sentences(text)
        for chunk in s.split()
        for w in Tokeniser().words(chunk)
    ]
    assert [word for sentence in corpus.sentences() for word in sentence] == expected
    assert corpus.counts == Counter(expected)
    assert all(word in corpus.sentence(i) for word in corpus.words for i in corpus.sentences_with(word))


@pytest.mark.parametrize("width", [40, 55, 72, 80])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_hard_wrapping_changes_nothing(read, width, line_end):
    wrapped = "\n\n".join([textwrap.fill(PROSE, width)] * 2).replace("\n", line_end)
    assert list(read(wrapped).sentences()) == list(read(f"{PROSE}\n\n{PROSE}").sentences())
    assert read(wrapped).n_sentences == 6


def test_wrapped_paragraphs_among_short_lines_are_joined(read):
    def book(wrap):
        return "".join(
            f"{wrap(PROSE)}\n%\nWho said it?\nNobody knows.\n-- Anon\n%\nIt is so.\nOr not.\n%\n"
            for _ in range(30)
        )

    assert list(read(book(lambda text: textwrap.fill(text, 60))).sentences()) == list(
        read(book(str)).sentences()
    )


def test_typeset_japanese_is_joined_without_a_space():
    lines = ["この Debian の管理ツールを使うと、必要なソフトウェアのパ", "ッケージを簡単に導入できます。"]
    assert unwrapped("\n".join(lines), typeset=True).strip() == "".join(lines)


@pytest.mark.parametrize(
    ("name", "form"), [("a.txt", "{}"), ("a.html", "<p>{}</p>"), ("a.xml", "<p>{}</p>"), ("a.md", "{}")]
)
def test_wrapped_and_indented_chinese_reads_as_unwrapped(read, name, form):
    text = "这本手册为系统的使用与管理提供广泛的概览。用户可以使用工具来安装软件。" * 6
    wrapped = textwrap.fill(text, 33, subsequent_indent="  ")
    assert list(read(form.format(wrapped), name).sentences()) == list(read(text).sentences())


def test_repeated_sentences_are_measured_across_documents(read):
    corpus = read("One two three four five. Yes. Six seven eight nine ten. Yes. One two three four five.")
    assert repeated_share(corpus) == 5 / 17


def test_a_passage_is_where_the_word_meets_the_other(read):
    corpus = read("She " + "walked on and on, " * 40 + "and then she shed tears.")
    (passage,) = passages_from(corpus, np.array([0]), ["tears", "she"], limit=1)
    assert [text for text, marked in passage.parts if marked] == ["she", "tears"]


def test_a_title_before_a_no_break_space_ends_no_sentence():
    assert split_sentences("Ask Dr.\u00a0Lee.\u00a0She knows.") == ["Ask Dr. Lee. ", "She knows."]


def test_one_text_a_line_does_not_run_together(read):
    headlines = [
        "council approves new harbour wall after storm",
        "farmers welcome rain across the western plains",
    ] * 9
    assert list(read("\n".join(headlines)).sentences()) == [line.split() for line in headlines]


def test_a_real_hyphen_at_a_line_end_stays(read):
    assert read("A well-known cat met a well-\nknown dog and some infor-\nmants.").counts.items() >= {
        ("known", 2),
        ("informants", 1),
    }


def test_text_after_a_long_run_of_ascii_is_still_utf8(read, monkeypatch):
    monkeypatch.setattr("explorer.corpus.reading._ENCODING_SAMPLE", 100)
    assert "café" in read("plain words here. " * 50 + "A café.").counts


def test_terminal_colours_are_not_words(read):
    assert read(f"\x1b[1;32mThe\x1b[0m{PROSE[3:]}").counts == read(PROSE).counts


def test_options(read):
    text = "Apple sold 3,000 apples in 1999. He said the apple was good."
    assert read(text, keep_case=True).counts.keys() >= {"Apple", "apple"}
    assert read(text, numbers="merge").counts["<number>"] == 2
    assert read(text, numbers="drop").sentence(0) == ["apple", "sold", "apples", "in"]
    assert read(text, stop_words=SUGGESTED).sentence(1) == ["he", "said", "apple", "good"]
    assert "They include “He”" in read(text, stop_words=["the", "He"]).notes[-1]
    assert read("a b\nc d\nA b!\n", line_documents=True, drop_duplicates=True).n_documents == 2


def test_a_phrase_is_joined_found_and_marked(read, lee):
    model = explorer.train(
        read("\n".join(map(lee.sentence_text, range(lee.n_sentences))), join_phrases=True), epochs=1
    )
    assert model.word("New York") == model.word("new-york") == "new_york"
    assert ("New York", True) in passages(model.corpus, "new_york")[0].parts


def test_sudachi_keeps_japanese_compounds_whole(read):
    pytest.importorskip("sudachipy", reason="needs the japanese extra")
    assert "選挙管理委員会" in read("選挙管理委員会に行きました。", sudachi=True).counts


def test_passages_keep_their_spelling_and_name_their_document(read):
    corpus = read(
        'title,text\nTides,"The ﬁrst KING’S tide, they said… was high!"\nOther,Nothing of the kind here at all.\n',
        "a.csv",
    )
    (passage,) = passages(corpus, "king's")
    assert passage.parts == [("The ﬁrst ", False), ("KING’S", True), (" tide, they said… was high!", False)]
    assert passage.document == "Tides (a.csv, row 2)"


def test_more_passages_only_add_to_the_list_and_each_holds_the_word(lee):
    few, many = passages(lee, "police", limit=3), passages(lee, "police", limit=500)
    assert many[:3] == few
    assert len(many) == sum("police" in sentence for sentence in lee.sentences())
    assert all(any(marked and text.lower() == "police" for text, marked in passage.parts) for passage in many)


def test_a_saved_part_holds_none_of_the_other_text(library, read):
    corpus = read(
        "text\nA public remark is here.\nA secret remark is here.\nOne more public line.\n", "a.csv"
    )
    part = library.corpus(library.add_corpus(corpus.select(np.array([True, False, True])), "Part"))
    assert b"secret" not in part.text.tobytes()
    assert [part.sentence_text(i) for i in (0, 1)] == ["A public remark is here.", "One more public line."]


def test_quoting_japanese_does_not_make_a_text_japanese(read, lee):
    japanese = "私の猫は庭に水を運ぶ。"
    assert is_japanese(read(japanese * 20).words)
    english = ". ".join(map(" ".join, lee.sentences()))
    assert not is_japanese(read(f"{english}. {japanese}").words)
