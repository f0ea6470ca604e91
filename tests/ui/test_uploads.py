"""An upload, and every choice about it, is kept until it is saved or discarded."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from explorer.corpus.options import ReadOptions
from explorer.jobs import uploads
from tests.corpus.exported import EXPORTS
from tests.corpus.test_repairs import NOT_PROSE
from tests.ui.pages import Page

TABLE = "id,title,story\n" + "".join(
    f"{i},Café Tale of {i},The baker walked down to the pier and waited for boat {i}.\n" for i in range(12)
)
CHOICES = {
    "Name": "Harbour",
    "Text column": "title",
    "Encoding": "cp1252: Western European",
    "A table's first row is": "Column names",
    "Keep capitals (Apple and apple differ)": True,
    "Join phrases (`new_york`)": True,
    "Drop duplicate documents": True,
    "Each line of a text file is a document": True,
    "Numbers": "Merge into <number>",
    "Remove stop words": True,
    "Words to remove, in your text's language": "of, to",
}


def upload(library, name="tales.csv", content=TABLE, page="corpus"):
    data = content.encode("cp1252") if isinstance(content, str) else content
    return uploads.keep_once(library, [(name, io.BytesIO(data))], page=page, request=name)


def test_every_choice_outlasts_a_reload_and_a_visit_elsewhere_and_is_what_is_saved(library):
    id = upload(library)
    page = Page(library, "corpus", upload=id)
    for label, value in CHOICES.items():
        page.set(label, value)
    page = page.reloaded()
    assert {label: page.control(label).value for label in CHOICES} == CHOICES
    assert "capitals kept; phrases joined" in page.text

    page.open("models").open("corpus")
    assert "Harbour Not saved yet · 1 file" in page.text
    page.press("Check and save")
    assert {label: page.control(label).value for label in CHOICES} == CHOICES

    page.press("Save corpus").finish_jobs()
    (saved,) = library.corpora.items()
    assert saved.name == "Harbour"
    assert library.corpus(saved.id).options == ReadOptions(
        encoding="cp1252",
        text_column="title",
        header=True,
        line_documents=True,
        keep_case=True,
        numbers="merge",
        stop_words=("of", "to"),
        drop_duplicates=True,
        join_phrases=True,
    )
    assert "Not saved yet" not in page.text
    assert Page(library, "corpus", upload=id).query["corpus"] == saved.id


def test_the_chosen_column_stays_chosen_when_the_first_row_becomes_data(library):
    page = Page(library, "corpus", upload=upload(library)).set("Text column", "title")
    page.set("A table's first row is", "Data")
    assert page.control("Text column").value == "column 2"
    assert "Tale" in page.text
    assert "baker" not in page.text


def test_text_and_vectors_wait_on_their_own_pages(library):
    text = upload(library)
    vectors = upload(library, "glove.txt", "cat 1 2\ndog 2 1", page="models")
    page = Page(library, "corpus")
    assert "tales" in page.text
    assert "glove" not in page.text
    page.press(f"discard_{text}").press("Delete for good")
    assert [item.id for item in library.uploads.items()] == [vectors]
    assert [item.id for item in uploads.waiting(library, "models")] == [vectors]


def test_the_same_request_from_two_threads_makes_one_upload(library):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: upload(library), range(2))
    assert first == second
    assert len(library.uploads.items()) == 1


def test_pasted_text_is_kept_until_it_is_read(library):
    page = Page(library, "corpus").set("Your text", "The ferry left at dawn.").reloaded()
    assert page.control("Your text").value == "The ferry left at dawn."
    page.press("Read this text")
    assert "ferry" in page.text
    page.press("Discard")
    assert page.control("Your text").value == ""
    assert library.uploads.items() == []
    assert "no longer" not in page.text


def test_a_link_to_what_has_gone_says_so(library, pets):
    gone = "0123456789abcdef"
    assert "The upload in this link is no longer" in Page(library, "corpus", upload=gone).text
    assert "The corpus in this link is no longer" in Page(library, "corpus", corpus=gone).text
    library.add_corpus(pets, "Pets")
    assert "no longer in the library, so “Pets” is shown" in Page(library, "corpus", corpus=gone).text


def test_the_page_names_every_file_that_was_not_read(library):
    names = [f"old{i}.doc" for i in range(40)]
    page = Page(library, "corpus", upload=library.add_upload((name, io.BytesIO(b"x")) for name in names))
    assert page.errors[0].count(".doc") == 10
    assert [name for name in names if name not in page.text] == []


def saved_corpus(library, page):
    page.press("Save corpus").finish_jobs()
    (saved,) = library.corpora.items()
    return library.corpus(saved.id)


def test_the_format_is_shown_and_can_be_changed_to_plain_text(library):
    name = "whatsapp spanish.txt"
    page = Page(library, "corpus", upload=upload(library, name, EXPORTS[name].data))
    assert page.control("Read as").value == "WhatsApp chat"
    assert "2 messages with no text, or only a notice, left out" in page.text
    assert "cifrados" not in page.text
    page.set("Read as", "Always: Plain text")
    assert "cifrados" in page.text
    assert saved_corpus(library, page).options == ReadOptions(read_as="text")


def test_an_unclear_encoding_must_be_answered_before_saving(library, cases):
    name = "c20_utf8_one_bad_byte.txt"
    page = Page(library, "corpus", upload=upload(library, name, (cases / name).read_bytes()))
    assert "Мы пьём чай в саду. utf-8" in page.text
    assert page.button("Save corpus").disabled
    page.press("encoding_utf-8")
    assert page.control("Encoding").value == "utf-8"
    assert "чай" in saved_corpus(library, page).counts


@pytest.mark.parametrize("name", ["a.zip", "log.txt", "survey.csv", "posts.xml"])
def test_a_doubt_is_said_once_and_one_click_removes_it(library, name):
    content, said, _ = NOT_PROSE[name]
    page = Page(library, "corpus", upload=upload(library, name, content))
    assert page.text.count(said) == 1
    page.press("remedy_0")
    assert said not in page.reloaded().text


def test_lemmas_are_offered_where_a_file_has_them(library):
    page = Page(library, "corpus", upload=upload(library, "a.txt", EXPORTS["treetagger.txt"].data))
    assert "followed" in page.text
    assert "follow" in saved_corpus(library, page.set("Read lemmas", True)).counts


def test_vectors_of_unclear_encoding_are_imported_once_it_is_chosen(library):
    id = upload(library, "v.txt", "café 1 2\nthé 2 1\nchat 1 1\n", page="models")
    page = Page(library, "models", upload=id).press("Import").finish_jobs()
    assert "as cp1252, “café 1 2”" in page.errors[0]
    page = Page(library, "models", upload=id).set("Encoding", "cp1252: Western European")
    page.press("Import").finish_jobs()
    (saved,) = library.models.items()
    assert library.model(saved.id).words == ["café", "thé", "chat"]
