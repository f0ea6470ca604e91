"""Run by test_unwritable.py, with a small disk of its own at the library's place. Prints what each write says."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, suppress

import numpy as np
import pandas as pd
from click.testing import CliRunner

import explorer
from explorer.classroom.classroom import Classroom
from explorer.cli import main
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.analyses import LayOutMap
from explorer.jobs.kinds.samples import TrainSample
from explorer.jobs.runner import Runner
from explorer.library.library import Library
from explorer.report.report import Report
from explorer.server import services
from tests.pins import pin_a_picture
from tests.waiting import until


def said_by(write):
    try:
        write()
    except explorer.InputError as error:
        return str(error)
    return None


def files_in(folder):
    return {str(path): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fill(folder):
    with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def said_at_launch():
    with redirect_stderr(io.StringIO()) as terminal:
        services._tidy(Library())
        services._start_the_first_sample(Library())
    return terminal.getvalue().strip()


def said_by_command(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False).output.removeprefix("Error: ").strip()


def map_of(library, model, runner):
    request = LayOutMap(model=model, method="pca", words=40, dimensions=2, seed=0)
    id = runner.submit(library, request)
    until(lambda: JobBoard(library.root).find(id) is None)
    return request.stored(library)


def try_everything(trouble, vector_file):
    library = Library()
    runner = Runner()
    vectors = np.random.default_rng(0).normal(size=(500, 20)).astype(np.float32)
    model = explorer.Model(words=[f"w{i}" for i in range(500)], vectors=vectors)
    id = library.add_model(model, "Mine")
    Report(library).change(title="Before")
    classroom = Classroom(library.root)
    student = classroom.library_for(classroom.enrol())

    if trouble == "full":
        fill(library.root)
    else:
        subprocess.run(["mount", "-o", "remount,ro", library.root], check=True)
    before = files_in(library.root)
    writes = {
        "rename": lambda: library.models.rename(id, "Yours"),
        "title": lambda: Report(library).change(title="After"),
        "pin": lambda: pin_a_picture(Report(library), "Pin"),
        "model": lambda: library.add_model(model, "Another"),
        "table": lambda: library.add_result(id, id, pd.DataFrame({"x": vectors[:, 0]})),
        "upload": lambda: library.add_upload([("a.txt", io.BytesIO(b"text"))]),
        "job": lambda: runner.submit(library, TrainSample(sample="cats-and-dogs")),
        "new class": lambda: Classroom(library.root / "new"),
        "end class": classroom.clear,
    }
    said = {name: said_by(write) for name, write in writes.items()}
    said["launch"] = said_at_launch()
    said["command"] = said_by_command("import", vector_file, "--name", "New")
    findings = {
        "said": said,
        "student": said_by(lambda: Report(student).change(title="After")),
        "unchanged": files_in(library.root) == before,
    }
    if trouble == "read-only":
        findings["mapped"] = len(map_of(library, id, runner))
    findings["delete"] = said_by(lambda: library.models.delete(id))
    findings["models"] = [item.name for item in library.models.items()]
    runner.close()
    return findings


if __name__ == "__main__":
    print(json.dumps(try_everything(*sys.argv[1:])))
