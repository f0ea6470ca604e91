"""The job that reads a user's own test set and has a model take it. Its cost is whatever the file says."""

from dataclasses import dataclass
from typing import Self

from explorer.analysis.question_sets import parse_test_set
from explorer.analysis.scorecard import take_test
from explorer.errors import InputError
from explorer.jobs.kinds.analyses import Analysis
from explorer.jobs.saving import uninterrupted
from explorer.jobs.task import Made
from explorer.library.library import Library
from explorer.library.manifests import QuestionsManifest
from explorer.library.shelf import Item, id_for
from explorer.progress import Progress


@dataclass(frozen=True, kw_only=True)
class TakeOwnTest(Analysis):
    kind = "own test"
    advice = "Try a test with fewer questions."

    test: str
    edition: str  # a hash of its text, since a test keeps its id when it is edited

    @classmethod
    def of(cls, test: Item[QuestionsManifest], model: str, side: str) -> Self:
        return cls(model=model, side=side, test=test.id, edition=id_for(test.manifest.text))

    @property
    def title(self) -> str:
        return "Scoring your test"

    def run(self, library: Library, progress: Progress) -> Made:
        text = library.tests.item(self.test).manifest.text
        if id_for(text) != self.edition:
            raise InputError("The test was edited before it could be scored.")
        progress(0, "Reading the test")
        try:
            questions = parse_test_set(text.encode("utf-8-sig", "replace"))
        except InputError as error:
            raise InputError(f"{error} Edit the test, or mend your file and add it again.") from error
        answers = take_test(library.model(self.model, self.side), questions, progress)
        with uninterrupted():
            library.add_result(self.model, self.result_id, answers)
        return Made()
