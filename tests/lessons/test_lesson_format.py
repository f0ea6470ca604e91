"""A lesson is checked whole when it is uploaded, and each message names the key and what it may hold."""

import pytest

from explorer import InputError
from explorer.classroom.classroom import Classroom
from explorer.lessons import lesson_format, lessons
from explorer.lessons.predictions import Prediction, Predictions
from explorer.library.manifests import LessonManifest
from explorer.ui import frame

SOURCE = lessons.built_in()["1-cats-and-dogs"].source
SAMPLE = 'sample = "cats-and-dogs"'
CHECK = 'kind = "near"\nword = "cat"\nother = "dog"'


def edited(old, new):
    assert old in SOURCE
    return SOURCE.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (SAMPLE, 'sample = "cats"', ["[[models]] number 1", "“sample”", "cats-and-dogs, lee", "not “cats”"]),
        (SAMPLE, 'sample = "glove-wiki-gigaword-100"', ["“sample”", "kingdom"]),
        ("answer = 2\n", "", ["“answer” is missing", "number of the right option"]),
        ("answer = 2", "answer = 4", ["“answer”", "not 4"]),
        ("answer = 2", "answer = true", ["“answer”", "not true"]),
        ("answer = 2", "answr = 2", ["no key “answr”", "title, question, options, answer"]),
        ("answer = 2", "answer = two", ["line 5"]),
        ('title = "1. Cats and dogs"', 'title = " "', ["“title”", "text"]),
        ('"“kitten”, which means nearly the same"', "3", ["“options”", "different texts"]),
        ('query = { word = "cat" }', 'query = "cat"', ["[[links]] number 1", "“query”", '{ word = "cat" }']),
        ('query = { word = "cat" }', 'query = { word = ["cat"] }', ["“query”", "texts and numbers"]),
        ('page = "neighbours"', 'page = "neighbors"', ["number 2", "“page”", "neighbours, analogies, map"]),
        ('page = "neighbours"', 'page = "map"\nmodels = [2]', ["“models”", "it has 1"]),
        ('label = "The neighbours of cat"', "label = 7", ["“label”", "text"]),
        (CHECK, f'{CHECK}\ntop = "3"', ["[[checks]] number 1", "“top”", "whole number", "not “3”"]),
        (CHECK, f"{CHECK}\ntop = 0", ["“top”", "from 1"]),
        (CHECK, 'kind = "less_work"', ["“models” is missing", "[1, 2]"]),
        (CHECK, 'kind = "rare_words"\nmodels = [1, 1]\nexpect = "worse"', ["“expect”", "better, similar"]),
        (CHECK, 'kind = "leaning_share"\nmost = 30', ["“most”", "from 0 to 1"]),
        (CHECK, 'kind = ["near"]', ["“kind”", "near, analogy"]),
        (f"[[checks]]\n{CHECK}", "", ["“checks” is missing"]),
        ("epochs = 200", "epoch = 200", ["no setting “epoch”", "epochs"]),
        ("epochs = 200", 'subwords = true, engine = "builtin"', ["“settings”", "gensim"]),
        (SAMPLE, f"{SAMPLE}\ndials = {{ bias = 0 }}", ["“dials”", "kingdom"]),
        (SAMPLE, 'sample = "kingdom"\ndials = { bias = 2 }', ["“bias”", "-1 to 1"]),
    ],
)
def test_a_mistake_is_refused_by_name(library, old, new, said):
    with pytest.raises(InputError) as refusal:
        lessons.add_lesson(library, edited(old, new))
    assert [words for words in said if words not in str(refusal.value)] == [], refusal.value
    assert library.lessons.items() == []


def test_a_link_may_name_any_page_that_a_student_has():
    assert set(lesson_format.PAGES) == {name for group in frame.PAGES.values() for name in group}


def test_a_stored_lesson_with_a_faulty_link_opens_without_it(library):
    id = library.lessons.add(
        "Stored", LessonManifest(source=edited('query = { word = "cat" }', 'query = "cat"'))
    )
    lesson = lessons.all_lessons(library)[id]
    assert [link.label for link in lesson.links] == ["Why cat and dog are close"]
    assert len(lesson.checks) == 1


def test_four_lessons_with_one_title_have_four_labels(home):
    classroom = Classroom(home)
    student = classroom.library_for(classroom.enrol())
    lessons.add_lesson(student, SOURCE)
    lessons.add_lesson(student, SOURCE)
    classroom.publish(classroom.teacher.lessons, lessons.add_lesson(classroom.teacher, SOURCE))
    assert {label for label in lessons.labels(student).values() if "Cats" in label} == {
        "1. Cats and dogs",
        "1. Cats and dogs (yours)",
        "1. Cats and dogs (2) (yours)",
        "1. Cats and dogs (from your teacher)",
    }


def test_a_prediction_can_change_only_until_it_is_checked(home):
    library = Classroom(home).teacher
    Predictions(library).choose("cats", 0)
    Predictions(library).choose("cats", 2)
    Predictions(library).make_final("cats")
    Predictions(library).choose("cats", 1)
    assert Predictions(library).of("cats") == Prediction(option=2, is_final=True)
    assert Predictions(library).of("kings") == Prediction(option=None, is_final=False)
