"""What a student has to show for a lesson whose checks have all passed."""

import pandas as pd

from explorer.analysis.result import Result
from explorer.lessons.checks import Outcome
from explorer.lessons.lessons import Lesson


def conclusion(lesson: Lesson, predicted: int, outcomes: list[Outcome]) -> Result:
    """`predicted` is an option, counted from 0."""
    answer = lesson.options[lesson.right_option]
    if predicted == lesson.right_option:
        verdict = "Your prediction was right."
    else:
        verdict = f"You predicted something else. The answer is: {answer}."
    rows = [
        ("Question", lesson.question),
        ("My prediction", lesson.options[predicted]),
        ("The answer", answer),
    ]
    rows += [("Found", outcome.found) for outcome in outcomes]
    is_numbered = lesson.title[:1].isdigit()  # and a report puts its own number first
    title = f"Lesson {lesson.title}" if is_numbered else lesson.title
    return Result(title=title, table=pd.DataFrame(rows, columns=["", "Result"]), findings=(verdict,))
