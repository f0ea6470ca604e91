"""How `format-1/` was written. Run with the release that it is for: `python write_format_1.py FOLDER`.

It uses that release's own modules, so it does not run on later ones. All its text is synthetic or this project's own.
"""

import io
import json
import shutil
import sys
from pathlib import Path

import pandas as pd
from explorer.library.classroom import Classroom
from explorer.library.jobs import JobBoard
from explorer.library.methods import describe
from explorer.library.report import Basis, Report

import explorer
from explorer.corpus.catalogue import kingdom
from explorer.library import lessons, tasks
from explorer.library.shelf import id_for
from explorer.progress import silent

out = Path(sys.argv[1])
classroom = Classroom(out / "library")
library = classroom.teacher
SMALL = {"dimensions": 4, "epochs": 2}
PAIRS = [["he", "she"]]

texts = kingdom()["generate"](documents=32)
table = pd.DataFrame({"text": texts, "year": range(1990, 2022), "side": ["left", "right"] * 16})
upload = library.add_upload([("chronicles.csv", io.BytesIO(table.to_csv(index=False).encode()))])
corpus = tasks.read_upload(library, silent, upload=upload, name="Chronicles", options={})["corpus"]
trained = tasks.train_model(library, silent, corpus=corpus, name="Trained", settings=SMALL)["model"]
for number in range(10):
    tasks.retrain(library, silent, model=trained, number=number)
rule = {"without": list(range(24))}
tasks.train_model(
    library, silent, corpus=corpus, name="Retrained", settings=SMALL, rule=rule, retrained_from=trained
)
tasks.debias(library, silent, model=trained, side="input", name="Debiased", pairs=PAIRS, method="projection")
tasks.add_sample(
    library, silent, sample="cats-and-dogs", settings=SMALL | {"objective": "hierarchical-softmax"}
)
vectors = library.add_upload([("a.vec", io.BytesIO("le 1 0\nchâteau 0 1\n图书馆 1 1\nle 2 2\n".encode()))])
tasks.import_upload(library, silent, upload=vectors, name="Imported", limit=None)

request = {"method": "tsne", "words": 50, "dimensions": 2, "seed": 1}
tasks.analyse(library, silent, model=trained, side="input", analysis="map", request=request)
region = ["king", "queen", "prince", "princess"]
library.add_result(trained, id_for("region", region), pd.DataFrame({"word": region}))

library.add_upload([("waiting.txt", io.BytesIO(b"This text waits to be saved."))])
words = library.lists.add("Trades", {"kind": "lists", "text": "baker, nurse, soldier"})
library.lists.add("Rank", {"kind": "axes", "text": "king, man\nqueen, woman"})
lesson = next(iter(lessons.built_in().values()))
lessons.add_lesson(library, lesson.source.replace(lesson.title, "My lesson"))

report, model = Report(library), library.model(trained)
basis = Basis(["A finding."], {"Trained": describe(library, trained)}, ["A method."])
first = report.add("A table", "Its note", model.neighbours("king", 3), basis)
passages = pd.DataFrame({"Passage": explorer.passages(model.corpus, "king", limit=2)})
second = report.add("Passages", "", passages, basis)
third = report.add("A picture", "", "<svg xmlns='http://www.w3.org/2000/svg'/>", basis)
report.change(title="A report", author="A teacher", order=[third, first, second], notes={second: "Edited"})

board = JobBoard(library.root)
arguments = {"corpus": corpus, "name": "Interrupted", "settings": model.settings, "watch": ["king"]}
board.post("train", "Interrupted", arguments, "0" * 16)
board.post("sample", "Failed", {"sample": "cats-and-dogs"}, "1" * 16)
board.finish("1" * 16, "failed", "It ran out of memory.")

token = classroom.enrol()
student = classroom.library_for(token)
Report(student).add("A student's pin", "", model.neighbours("queen", 2), basis)
Report(student).change(author="A student")
classroom.hand_in(student, "A student", "<h1>Handed in</h1>", Report(student).edition())
for shelf, id in ((library.models, trained), (library.corpora, corpus), (library.lists, words)):
    classroom.publish(shelf, id)

explorer.write_bundle(model, out / "trained.w2vx")
scores = explorer.axis_scores(model, [("he", "she")], ["nurse", "soldier"])
expected = {
    "student": token,
    "neighbours": {
        item.name: library.model(item.id).neighbours(library.model(item.id).words[1], 2).to_dict("list")
        for item in library.models.items()
    },
    "corpora": {item.name: library.corpus(item.id).fingerprint for item in library.corpora.items()},
    "training": model.training,
    "scores": scores[["score", "low", "high"]].to_dict("list"),
    "passage": explorer.passages(model.corpus, "king")[0].text,
    "map": library.result(trained, tasks.result_id("map", "input", request)).to_dict("list"),
    "region": id_for("region", region),
}
(out / "expected.json").write_text(json.dumps(expected), "utf-8")
shutil.make_archive(str(out / "library"), "zip", out / "library")
shutil.rmtree(out / "library")
