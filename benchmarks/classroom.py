"""A class on loopback, speaking Streamlit's own protocol, with two real browsers among the students.

python benchmarks/classroom.py browse SECONDS STUDENTS...    # each acts every 5 s, while a model trains
python benchmarks/classroom.py soak SECONDS STUDENTS         # the same with no training and no browsers
python benchmarks/classroom.py train STUDENTS                # each starts a different training at once
"""

import asyncio
import itertools
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import psutil
from harness import row
from serving import chromium, serving, until_idle
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

import explorer
from explorer.classroom.classroom import Classroom
from explorer.server.launch import COOKIE

PAGES, PAUSE, BROWSERS = ("neighbours", "analogies", "map", "bias"), 5, 2


class Student:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.cached, self.widgets, self.faults = socket, set[str](), dict[str, str](), 0
        self.polls: dict[str, float] = {}  # fragments that a browser would rerun, and how often
        self.view = ("", "")

    @classmethod
    async def join(cls, host: str, token: str) -> "Student":
        headers = {"Cookie": f"{COOKIE}={token}"}
        return cls(
            await connect(
                f"ws://{host}/_stcore/stream", additional_headers=headers, max_size=None, ping_interval=None
            )
        )

    async def run(self, fragment: str = "", **presses: object) -> float:
        """Seconds until the page has been sent. `presses` are buttons and numbers, by label."""
        message, started = BackMsg(), time.perf_counter()
        rerun = message.rerun_script
        (rerun.page_name, rerun.query_string), rerun.fragment_id, rerun.is_auto_rerun = (
            self.view,
            fragment,
            bool(fragment),
        )
        rerun.cached_message_hashes.extend(self.cached)
        for label, value in presses.items():
            state = {"trigger_value": True} if value is True else {"double_value": value}
            rerun.widget_states.widgets.add(id=self.widgets[label], **state)
        if not fragment:
            self.polls = {}
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self.socket.recv())
            if answer.metadata.cacheable:
                self.cached.add(answer.hash)
            if answer.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                self.polls = {}
            if answer.HasField("auto_rerun"):
                self.polls[answer.auto_rerun.fragment_id] = answer.auto_rerun.interval
            if answer.HasField("page_info_changed"):
                self.view = self.view[0], answer.page_info_changed.query_string
            element = answer.delta.new_element
            self.faults += (
                element.HasField("exception")
                or element.HasField("alert")
                or "wx-error" in element.html.body[:40]
            )
            self.widgets |= {widget.label: widget.id for widget in (element.button, element.number_input)}
            if (
                answer.HasField("script_finished")
                and answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return time.perf_counter() - started

    async def visit(self, page: str, **query: object) -> float:
        self.view = page, urlencode(query)
        return await self.run()

    async def wait(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while self.polls and time.perf_counter() + (pause := min(self.polls.values())) < end:
            await asyncio.sleep(pause)
            await self.run(min(self.polls, key=self.polls.__getitem__))
        await asyncio.sleep(max(0, end - time.perf_counter()))


async def browse(
    host: str, token: str, model: str, words: list[str], seconds: float
) -> tuple[list[float], int]:
    await asyncio.sleep(random.uniform(0, PAUSE))
    student, times, end = await Student.join(host, token), [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        a, b, c = random.sample(words, 3)
        page = random.choice(PAGES)
        times.append(
            await student.visit(
                page, model=model, **({"a": a, "b": b, "c": c} if page == "analogies" else {"word": a})
            )
        )
        await student.wait(PAUSE - times[-1])
    await student.socket.close()
    return times, student.faults


def browse_for_real(host: str, tokens: list[str], seconds: float) -> None:
    # In a real class they run on the students' own devices. On Linux this lowers only this thread and its children.
    os.setpriority(os.PRIO_PROCESS, 0, 10)
    with chromium() as browser:
        pages = [browser.new_page() for _ in tokens]
        for page, token in zip(pages, tokens, strict=True):
            page.goto(f"http://{host}/?key={token}")
        end = time.perf_counter() + seconds
        for page in itertools.takewhile(lambda _: time.perf_counter() < end, itertools.cycle(pages)):
            page.locator(".st-key-menu").get_by_role("link", name=random.choice(PAGES)).click()
            time.sleep(PAUSE / len(pages))


async def browsing(
    host: str, server: psutil.Popen, classroom: Classroom, seconds: float, sizes: list[int], busy: bool
) -> None:
    (item,) = (item for item in classroom.teacher.models.items() if item.name == "Speeches")
    words, teacher = (
        classroom.teacher.model(item.id).words[100:3000],
        await Student.join(host, classroom.teacher_token),
    )
    for page in reversed(PAGES):  # as a teacher would have, in showing the class
        await teacher.visit(page)
    await teacher.visit("map")
    await teacher.wait(8)
    if browsers := BROWSERS * busy:
        await teacher.visit("train", corpus=item.manifest.corpus)
        await teacher.run(Train=True, Epochs=2000)
    row("Students", "Actions", "Median, s", "95%, s", "Faults", "Server memory, MB, through the run")
    for size in sizes:
        tokens, memory = [classroom.enrol() for _ in range(size)], []
        real = (
            asyncio.to_thread(browse_for_real, host, tokens[:browsers], seconds) if busy else asyncio.sleep(0)
        )
        everyone = asyncio.gather(
            real, *(browse(host, token, item.id, words, seconds) for token in tokens[browsers:])
        )
        for _ in range(6):
            await asyncio.sleep(seconds / 6)
            memory.append(round(server.memory_info().rss / 1e6))
        times, faults = zip(*(await everyone)[1:], strict=True)
        row(size, len(flat := np.concatenate(times)), *np.quantile(flat, [0.5, 0.95]), sum(faults), memory)


async def training(host: str, classroom: Classroom, size: int) -> None:
    corpus = classroom.teacher.corpora.named("Small").id
    students = [await Student.join(host, classroom.enrol()) for _ in range(size)]
    for student in students:
        await student.visit("train", corpus=corpus)

    async def train(student: Student, seed: int) -> None:
        await student.run(Train=True, Seed=seed)
        while any(pause <= 1 for pause in student.polls.values()):  # the progress bar is still there
            await student.wait(1.2)

    started = time.perf_counter()
    await asyncio.gather(*(train(student, seed) for seed, student in enumerate(students, 2)))
    own = [item for library in classroom.students() for item in library.models.usable() if not item.lent]
    seeds = {item.manifest.training["settings"]["seed"] for item in own}
    row(
        f"{len(seeds)} different models of 200,000 words",
        f"{time.perf_counter() - started:.0f} s",
        f"{sum(s.faults for s in students)} faults",
    )


def main(mode: str, *numbers: str) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        classroom, speeches = Classroom(Path(temporary)), explorer.read_sample("state-of-the-union")
        library = classroom.teacher
        if mode == "train":
            small = speeches.select_sentences(speeches.sentence_starts[1:] <= 200_000)
            classroom.publish(library.corpora, library.add_corpus(small, "Small"))
        else:
            classroom.publish(library.corpora, corpus := library.add_corpus(speeches, "Speeches"))
            model = explorer.train(speeches, replicas=10, preset="quick")
            classroom.publish(library.models, library.add_model(model, "Speeches", corpus=corpus))
        with serving(library.root, "--classroom") as (host, server):
            until_idle(server)
            first, *rest = map(int, numbers)
            asyncio.run(
                training(host, classroom, first)
                if mode == "train"
                else browsing(host, server, classroom, first, rest, mode == "browse")
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
