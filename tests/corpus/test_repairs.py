"""Damage that is mended, and text that is noticed not to be prose. All of it is synthetic."""

from itertools import product

import pytest

from explorer.corpus.options import ReadOptions
from explorer.corpus.reader import preview_corpus
from explorer.corpus.tokeniser import Tokeniser
from tests.corpus.exported import A, B, zipped

BIRDS = ["gull", "tern", "heron", "swan", "crow", "duck"]
STORIES = [f"A {one} chased a {other} along the quay." for one, other in product(BIRDS, BIRDS)]
PAGES = [f"{STORIES[n]}\n{STORIES[n + 6]}\n{STORIES[n + 12]}" for n in range(6)]

# As it arrives, as it should be, and the note.
DAMAGED = {
    "garbled twice": ("The cafÃƒÂ© is shut.", "The café is shut.", "1 line with garbled letters"),
    "garbled on a Mac": ("The caf√© is shut.", "The café is shut.", "1 line with garbled letters"),
    "garbled Russian": (
        "Паром ушёл.".encode().decode("latin-1"),
        "Паром ушёл.",
        "1 line with garbled letters",
    ),
    "Python's escapes": (r"The caf\xc3\xa9 is shut.\r\nGo home.", "The café is shut.\nGo home.", "3 escapes"),
    "JSON's escapes": (
        r"It\u2019s shut \ud83d\ude00 now.\n\nGo home.",
        "It's shut now.\nGo home.",
        "4 escapes",
    ),
    "Excel's escapes": ("It is shut_x000D_go home.", "It is shut\ngo home.", "1 line break"),
    "glued": ("It is shut.Go home!Or stay here.", "It is shut. Go home! Or stay here.", "2 missing spaces"),
    "glued Russian": ("Паром ушёл.Чайки кричат.", "Паром ушёл. Чайки кричат.", "1 missing space"),
    "raised marks": ("The ferry¹² left at dawn.³", "The ferry left at dawn.", "2 footnote marks"),
    "bracketed marks": ("The ferry[1][2] left at dawn.[13]", "The ferry left at dawn.", "2 footnote marks"),
    "italics": ("It is _not_ shut, _at\nall_.", "It is not shut, at\nall.", "2 pairs of underscores"),
    "running heads": (
        "\f".join(f"Harbour Post\n{page}\n- {n} -\n" for n, page in enumerate(PAGES)),
        "\n".join(PAGES),
        "12 running heads",
    ),
    "left and right heads": (
        "\f".join(f"{'Ana Reis' if n % 2 else 'Tides'} {n}\n{page}\n" for n, page in enumerate(PAGES)),
        "\n".join(PAGES),
        "6 running heads",
    ),
    "Arabic": ("كَتَبَ الوَلَدُ", "كتب الولد", "6 vowel marks"),
    "Arabic doubling": ("مدرّس جدًا", "مدرس جدا", "2 vowel marks"),
    "Hebrew": ("יֶלֶד קָטָן", "ילד קטן", "4 vowel marks"),
    "Hebrew accents": ("ילד\u0591 קטן\u05a5", "ילד קטן", "2 vowel marks"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_damage_is_mended_and_counted_unless_repairs_are_off(read, name):
    damaged, sound, note = DAMAGED[name]
    corpus = read(damaged, encoding="utf-8")
    assert list(corpus.sentences()) == list(read(sound, repairs=False).sentences())
    assert note in " ".join(corpus.notes)
    assert list(read(damaged, encoding="utf-8", repairs=False).sentences()) != list(corpus.sentences())


@pytest.mark.parametrize(
    "text",
    [
        r"It is in C:\new\table.txt on the disk.",
        "See www.example.org/boats.Html or write to ana.Reis@example.org today.",
        "It covers 12 km² and x² is small.",
        "SÃO PAULO and “AMANHÃ” are in capitals.",
        f"{A} " * 1000 + "They met at Amazon.Com once.",
        "Call __init__ with max_word_count, _private or new_york_ today.",
    ],
    ids=["path", "addresses", "powers", "capitals", "a rare name", "code"],
)
def test_sound_text_is_left_alone(read, text):
    assert read(text).notes == []


def test_damage_that_begins_late_in_a_large_file_is_found(read):
    corpus = read(f"{A}\n" * 20_000 + "The cafÃ© is shut.\n" * 30_000, encoding="utf-8")
    assert corpus.counts["café"] > 10_000


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("IŞIK yandı. Işık sıcaktı, İstanbul ılıktı.", "ışık yandı ışık sıcaktı istanbul ılıktı"),
        ("QIZ bağı açdı. İlıq su axdı.", "qız bağı açdı ilıq su axdı"),
        (f"I saw It in Diyarbakır. {A} {B}", f"i saw it in diyarbakır {A} {B}".lower().replace(".", "")),
    ],
)
def test_a_capital_i_is_dotless_only_in_turkish_and_its_kin(read, text, words):
    assert [word for sentence in read(text).sentences() for word in sentence] == words.split()


@pytest.mark.parametrize("line", ["བོད་སྐད་ ཡག་པོ་ རེད །", "བོད་སྐད ཡག་པོ རེད།"])
def test_spaced_tibetan_keeps_its_words_with_or_without_their_last_dot(read, line):
    assert set(read(f"{line} " * 5).words) == {"བོད་སྐད", "ཡག་པོ", "རེད"}


def test_a_tokeniser_from_before_the_repairs_is_unchanged():
    assert Tokeniser().words("IŞIK كَتَبَ") == ["işik", "كَتَبَ"]


@pytest.mark.parametrize(("name", "encoding"), [("港.txt", "utf-8"), ("Fähre.txt", "cp437")])
def test_a_name_in_a_zip_that_does_not_give_its_encoding(read, name, encoding):
    written = name.encode(encoding)
    stand_in = "x" * len(written)
    corpus = read(zipped({stand_in: A}).replace(stand_in.encode(), written), "a.zip")
    assert corpus.documents["document"].tolist() == [name]


# The file, what is said of it, and a word that the remedy takes out or brings in.
NOT_PROSE = {
    "a.zip": (
        zipped({f"{n}.txt": f"Downloaded on {n} March\n{story}" for n, story in enumerate(STORIES, 1)}),
        "“Downloaded on 36 March” comes in 100% of the documents",
        "downloaded",
    ),
    "one.txt": (
        "".join(f"Posted at 10:{n}\n{story}\n" for n, story in enumerate(STORIES, 10)),
        "comes in 50% of the lines",
        "posted",
    ),
    "log.txt": (
        "".join(f"At 10 20 30 40 {story}\n" for story in STORIES),
        "31% of the words are numbers",
        "10",
    ),
    "paper.tex": (
        "".join(f"\\textbf{{{story}}} \\medskip\n" for story in STORIES),
        "of the text is markup or code",
        "textbf",
    ),
    "survey.csv": (
        "liked,disliked\n"
        + "".join(
            f"{story} {story} {story},{story[:-1]} and then far out over the bay.\n" for story in STORIES
        ),
        "“disliked” holds much text too",
        "bay",
    ),
    "posts.xml": (
        "<posts><title>All posts</title>"
        + "".join(f'<row body="{story}"/>' for story in STORIES)
        + "</posts>",
        "Most of the running text in “posts.xml” was not read",
        "heron",
    ),
}


def test_a_further_column_is_named_whether_or_not_it_is_there(read):
    notes = read(NOT_PROSE["survey.csv"][0], "a.csv", more_columns=["disliked", "Disliked"]).notes
    assert notes[-2:] == ["The column “disliked” was read too.", "There is no column “Disliked” to read too."]


@pytest.mark.parametrize("name", NOT_PROSE)
def test_what_is_not_prose_is_noticed_and_its_remedy_works(read, tmp_path, name):
    content, said, word = NOT_PROSE[name]
    before = read(content, name)
    (doubt,) = preview_corpus(tmp_path / name, ReadOptions()).reading.doubts
    assert said in doubt.text
    assert before.notes[0] == doubt.text
    after = read(content, name, **doubt.options)
    assert (word in after.counts) != (word in before.counts)
    assert after.counts["heron"] >= 12
    assert doubt.text not in after.notes
