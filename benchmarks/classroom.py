"""A class on loopback, speaking Streamlit's own protocol, with two real browsers among the students.

python benchmarks/classroom.py browse SECONDS STUDENTS...    # each acts every 5 s, while a model trains
python benchmarks/classroom.py soak SECONDS STUDENTS         # the same with no training and no browsers
python benchmarks/classroom.py train STUDENTS                # each starts a different training at once

PAGES, in the environment, names the pages that they visit.
"""

import asyncio
import itertools
import os
import random
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
from harness import row
from serving import chromium, serving, until_idle
from student import Student

import explorer
from explorer.classroom.classroom import Classroom

PAGES = os.environ.get("PAGES", "neighbours analogies map bias passages change concepts").split()
PAUSE = 5  # seconds between a student's actions
BROWSERS = 2
MEMORY_READINGS = 6
SMALL_CORPUS_WORDS = 200_000


@dataclass(frozen=True)
class Lesson:
    """What the students browse, and for how long."""

    host: str
    model: str
    words: list[str]
    seconds: float


@dataclass(frozen=True)
class Browsed:
    times: list[float]
    faults: int


async def visit_at_random(student: Student, lesson: Lesson) -> float:
    a, b, c = random.sample(lesson.words, 3)
    page = random.choice(PAGES)
    if page == "analogies":
        return await student.visit(page, model=lesson.model, a=a, b=b, c=c)
    if page == "concepts":
        return await student.visit(page, model=lesson.model, list_text=f"{a}, {b}")
    return await student.visit(page, model=lesson.model, word=a)


async def browse(lesson: Lesson, token: str) -> Browsed:
    """Everyone joins within a few seconds, on Start."""
    await asyncio.sleep(random.uniform(0, PAUSE))
    student = await Student.join(lesson.host, token)
    end = time.perf_counter() + lesson.seconds
    times = [await student.visit("")]
    await student.wait(PAUSE - times[0])
    while time.perf_counter() < end:
        seconds = await visit_at_random(student, lesson)
        times.append(seconds)
        await student.wait(PAUSE - seconds)
    await student.socket.close()
    return Browsed(times, student.faults)


def browse_for_real(lesson: Lesson, tokens: list[str]) -> None:
    if not tokens:
        return
    # In a real class they run on the students' own devices. On Linux this lowers only this thread and its children.
    os.setpriority(os.PRIO_PROCESS, 0, 10)
    with chromium() as browser:
        pages = [browser.new_page() for _ in tokens]
        for page, token in zip(pages, tokens, strict=True):
            page.goto(f"http://{lesson.host}/?key={token}")
        end = time.perf_counter() + lesson.seconds
        for page in itertools.cycle(pages):
            if time.perf_counter() >= end:
                break
            page.locator(".st-key-menu").get_by_role("link", name=random.choice(PAGES)).click()
            time.sleep(PAUSE / len(pages))


async def megabytes_through(seconds: float, server: psutil.Popen) -> list[int]:
    readings = []
    for _ in range(MEMORY_READINGS):
        await asyncio.sleep(seconds / MEMORY_READINGS)
        readings.append(round(server.memory_info().rss / 1e6))
    return readings


async def one_class(lesson: Lesson, server: psutil.Popen, tokens: list[str], browsers: int) -> None:
    real = asyncio.to_thread(browse_for_real, lesson, tokens[:browsers])
    simulated = [browse(lesson, token) for token in tokens[browsers:]]
    _, students, memory = await asyncio.gather(
        real, asyncio.gather(*simulated), megabytes_through(lesson.seconds, server)
    )
    times = np.concatenate([student.times for student in students])
    faults = sum(student.faults for student in students)
    row(len(tokens), len(times), np.median(times), np.quantile(times, 0.95), faults, memory)


async def browsing(
    host: str, server: psutil.Popen, classroom: Classroom, seconds: float, sizes: list[int], *, busy: bool
) -> None:
    item = classroom.teacher.models.named("Speeches")
    words = classroom.teacher.model(item.id).words[100:3000]
    lesson = Lesson(host, item.id, words, seconds)

    teacher = await Student.join(host, classroom.teacher_token)
    for page in ("", *reversed(PAGES)):  # as a teacher would have, in showing the class
        await teacher.visit(page)
    await teacher.visit("map")
    await teacher.wait(8)
    await asyncio.to_thread(until_idle, server)  # UMAP has been got ready
    if busy:
        await teacher.visit("train", corpus=item.manifest.corpus)
        await teacher.run(Train=True, Epochs=2000)
        if not teacher.sees_progress_bar:
            raise RuntimeError("The teacher's training did not start.")

    row("Students", "Actions", "Median, s", "95%, s", "Faults", "Server memory, MB, through the run")
    for size in sizes:
        tokens = [classroom.enrol() for _ in range(size)]
        await one_class(lesson, server, tokens, browsers=BROWSERS if busy else 0)


async def train(student: Student, seed: int) -> None:
    await student.run(Train=True, Seed=seed)
    while student.sees_progress_bar:
        await student.wait(1.2)


def seeds_trained(classroom: Classroom) -> set[int]:
    seeds = set()
    for library in classroom.students():
        for item in library.models.usable():
            if item.manifest.training and not item.lent:
                seeds.add(item.manifest.training.settings.seed)
    return seeds


async def training(host: str, classroom: Classroom, size: int) -> None:
    corpus = classroom.teacher.corpora.named("Small").id
    students = [await Student.join(host, classroom.enrol()) for _ in range(size)]
    for student in students:
        await student.visit("train", corpus=corpus)

    started = time.perf_counter()
    trainings = [train(student, seed) for seed, student in enumerate(students, start=2)]
    await asyncio.gather(*trainings)
    row(
        f"{len(seeds_trained(classroom))} different models of {SMALL_CORPUS_WORDS:,} words",
        f"{time.perf_counter() - started:.0f} s",
        f"{sum(student.faults for student in students)} faults",
    )


def publish_small_corpus(classroom: Classroom) -> None:
    speeches = explorer.read_sample("state-of-the-union")
    small = speeches.select_sentences(speeches.sentence_starts[1:] <= SMALL_CORPUS_WORDS)
    library = classroom.teacher
    classroom.publish(library.corpora, library.add_corpus(small, "Small"))


def publish_model(classroom: Classroom) -> None:
    speeches = explorer.read_sample("state-of-the-union")
    library = classroom.teacher
    corpus = library.add_corpus(speeches, "Speeches")
    classroom.publish(library.corpora, corpus)
    model = explorer.train(speeches, replicas=10, preset="quick")
    classroom.publish(library.models, library.add_model(model, "Speeches", corpus=corpus))


def main(mode: str, *arguments: str) -> None:
    numbers = [int(argument) for argument in arguments]
    with tempfile.TemporaryDirectory() as temporary:
        classroom = Classroom(Path(temporary))
        if mode == "train":
            publish_small_corpus(classroom)
        else:
            publish_model(classroom)
        with serving(classroom.teacher.root, "--classroom") as (host, server):
            if mode == "train":
                asyncio.run(training(host, classroom, size=numbers[0]))
            else:
                seconds, *sizes = numbers
                asyncio.run(browsing(host, server, classroom, seconds, sizes, busy=mode == "browse"))


if __name__ == "__main__":
    main(*sys.argv[1:])
