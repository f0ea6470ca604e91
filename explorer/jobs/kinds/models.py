"""Jobs that make a model without training one."""

from dataclasses import dataclass

from explorer.analysis.axes import Pairs
from explorer.analysis.debiasing import without_direction
from explorer.corpus.encodings import UnsureEncoding
from explorer.errors import InputError
from explorer.jobs.kinds.corpora import UploadTask
from explorer.jobs.saving import add_whole, save_model
from explorer.jobs.task import Made, NamingTask
from explorer.library.library import Library
from explorer.library.transfer import read_model
from explorer.progress import Progress
from explorer.report.methods import as_original


@dataclass(frozen=True, kw_only=True)
class ImportUpload(UploadTask, NamingTask):
    kind = "import"
    advice = "Keep fewer of its words."

    limit: int | None = None
    encoding: str | None = None

    def run(self, library: Library, progress: Progress) -> Made:
        try:
            model = read_model(
                library.sources(self.upload), limit=self.limit, encoding=self.encoding, progress=progress
            )
        except UnsureEncoding as unsure:
            raise InputError(
                f"{unsure.question.text} Import it again, and choose one under Encoding."
            ) from unsure
        id = add_whole(library, model, self.name)
        library.uploads.delete(self.upload)
        return Made(model=id)


@dataclass(frozen=True, kw_only=True)
class Debias(NamingTask):
    kind = "debias"

    model: str
    side: str
    pairs: Pairs
    method: str = "projection"
    axis_method: str | None = None

    def run(self, library: Library, progress: Progress) -> Made:
        item = library.models.item(self.model)
        debiased = without_direction(
            library.model(self.model, self.side),
            self.pairs,
            self.method,
            axis_method=self.axis_method,
            original=as_original(library, item),
        )
        return Made(model=save_model(library, debiased, self.name, corpus=item.manifest.corpus))
