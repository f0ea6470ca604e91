"""Withdrawing and ending do all that they say, and the teacher can tell any two students apart."""

import io
import shutil
import zipfile

import pytest

from explorer import InputError
from explorer.classroom.classroom import Classroom
from explorer.classroom.roll import roll, zipped_reports
from explorer.disk import replacing
from explorer.jobs.kinds.samples import TrainSample
from explorer.jobs.runner import Runner
from explorer.report.report import Report


@pytest.fixture
def classroom(home):
    return Classroom(home)


@pytest.fixture
def ada(classroom):
    return classroom.library_for(classroom.enrol())


@pytest.fixture
def twins(classroom, pets, random_model):
    """The ids of a corpus of the teacher's, and of two models of it."""
    corpus = classroom.teacher.add_corpus(pets, "Pets")
    return corpus, *(classroom.teacher.add_model(random_model(), "Pets", corpus=corpus) for _ in range(2))


def test_a_corpus_is_withdrawn_with_the_last_model_that_brought_it(classroom, ada, twins):
    corpus, first, second = twins
    models = classroom.teacher.models
    classroom.publish(models, first)
    classroom.publish(models, second)
    classroom.publish(models, first, False)
    assert ada.corpus(corpus).n_tokens == 142
    classroom.publish(models, second, False)
    assert ada.corpora.items() == ada.models.items() == []
    with pytest.raises(InputError, match="no longer in the library"):
        ada.corpus(corpus)


def test_a_corpus_published_for_its_own_sake_stays(classroom, ada, twins):
    corpus, model, _ = twins
    classroom.publish(classroom.teacher.corpora, corpus)
    classroom.publish(classroom.teacher.models, model)
    classroom.publish(classroom.teacher.models, model, False)
    assert [item.id for item in ada.corpora.items()] == [corpus]


def test_a_withdrawn_corpus_takes_a_published_models_passages_with_it(classroom, ada, twins):
    corpus, model, _ = twins
    classroom.publish(classroom.teacher.models, model)
    assert ada.model(model).corpus is not None
    classroom.publish(classroom.teacher.corpora, corpus, False)
    assert ada.model(model).corpus is None


def test_ending_shuts_a_workspace_that_cannot_be_deleted(classroom, twins, home, monkeypatch):
    token = classroom.enrol()
    ada = classroom.library_for(token)
    classroom.hand_in(ada, "Ada", "<p>Mine</p>", "first")
    classroom.publish(classroom.teacher.models, twins[1])
    with monkeypatch.context() as as_on_windows:
        as_on_windows.setattr(shutil, "rmtree", lambda *_, **__: None)
        classroom.clear()
    assert classroom.leftovers() == [ada.root]

    restarted = Classroom(home)
    assert restarted.library_for(token) is None
    assert restarted.students() == restarted.handed_in() == []
    assert restarted.library_for(restarted.enrol()).corpora.items() == []
    restarted.sweep()
    assert not ada.root.exists()
    assert len(restarted.students()) == 1


def test_a_student_who_acts_after_the_end_is_told_so(classroom, ada):
    classroom.clear()
    runner = Runner()
    for act in (
        lambda: ada.pins.add("Pin", {}),
        lambda: runner.submit(ada, TrainSample(sample="cats-and-dogs")),
        lambda: classroom.hand_in(ada, "Ada", "<p>Late</p>", "first"),
    ):
        with pytest.raises(InputError, match="This class has ended"):
            act()
    runner.close()
    assert not ada.root.exists()


def test_a_failed_save_names_no_folder(ada):
    shutil.rmtree(ada.root)
    with pytest.raises(InputError, match=r"^This could not be saved in the library: [\w ]+\.$"):
        Report(ada).change(title="Late")
    with (
        pytest.raises(InputError, match=r"^“out.bin” could not be written: [\w ]+\.$"),
        replacing(ada.root / "out.bin"),
    ):
        pass


def test_namesakes_are_told_apart_in_the_roll_and_the_zip(classroom):
    folders = {}
    for name in ("Sam Lee", " sam  lee", "Ada", ""):
        student = classroom.library_for(classroom.enrol())
        Report(student).change(author=name)
        folders[name] = student.root.name[:6]
        if name:
            classroom.hand_in(student, name, f"By {name}", "first")
    one, other = folders["Sam Lee"], folders[" sam  lee"]
    assert {student.label for student in roll(classroom)} == {
        "Ada",
        f"Sam Lee ({one})",
        f"sam lee ({other})",
        f"No name yet ({folders['']})",
    }
    archive = zipfile.ZipFile(io.BytesIO(zipped_reports(classroom, str.lower)))
    assert archive.read(f"sam lee-{one}.html") == b"By Sam Lee"
    assert archive.read(f"sam lee-{other}.html") == b"By  sam  lee"
