"""What a student has predicted in each lesson. A prediction can be changed until its result has been checked."""

from dataclasses import asdict, dataclass, replace

from explorer.disk import read_json, write_json
from explorer.library.library import Library


@dataclass(frozen=True)
class Prediction:
    option: int | None = None  # counted from 0
    is_final: bool = False


class Predictions:
    """On disk, so that neither a reload nor a second device gives a second try."""

    def __init__(self, library: Library) -> None:
        self._path = library.root / "predictions.json"

    def of(self, lesson: str) -> Prediction:
        return self._all().get(lesson, Prediction())

    def choose(self, lesson: str, option: int | None) -> None:
        if not self.of(lesson).is_final:
            self._save(lesson, Prediction(option))

    def make_final(self, lesson: str) -> None:
        prediction = self.of(lesson)
        if prediction.option is not None:
            self._save(lesson, replace(prediction, is_final=True))

    def _all(self) -> dict[str, Prediction]:
        try:
            saved = read_json(self._path)
            return {lesson: Prediction(**fields) for lesson, fields in saved.items()}
        except (OSError, ValueError, TypeError, AttributeError):  # there are none yet, or the file is damaged
            return {}

    def _save(self, lesson: str, prediction: Prediction) -> None:
        predictions = self._all() | {lesson: prediction}
        write_json(self._path, {key: asdict(each) for key, each in predictions.items()})
