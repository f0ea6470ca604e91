"""A stand-in for a student's browser, which speaks Streamlit's own protocol."""

import asyncio
import time
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from explorer.server.launch import COOKIE

PROGRESS_POLL_SECONDS = 1  # a job's bar asks at least this often, and other fragments less


def is_fault(element: Element) -> bool:
    if element.HasField("exception") or element.HasField("alert"):
        return True
    opening_tag = element.html.body[:40]
    return "wx-error" in opening_tag


def is_last(answer: ForwardMsg) -> bool:
    if not answer.HasField("script_finished"):
        return False
    return answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


class Student:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.faults = 0
        self._page = ""
        self._query = ""
        self._cached_hashes: set[str] = set()
        self._widget_ids: dict[str, str] = {}  # by label
        self._polls: dict[str, float] = {}  # fragments that a browser would rerun, and how often

    @classmethod
    async def join(cls, host: str, token: str) -> "Student":
        socket = await connect(
            f"ws://{host}/_stcore/stream",
            additional_headers={"Cookie": f"{COOKIE}={token}"},
            max_size=None,
            ping_interval=None,
        )
        return cls(socket)

    @property
    def sees_progress_bar(self) -> bool:
        return any(pause <= PROGRESS_POLL_SECONDS for pause in self._polls.values())

    async def visit(self, page: str, **query: object) -> float:
        self._page = page
        self._query = urlencode(query)
        return await self.run()

    async def run(self, fragment: str = "", **presses: float) -> float:
        """Seconds until the page has been sent. `presses` are buttons (True) and numbers, by label."""
        started = time.perf_counter()
        request = self._request(fragment, presses)
        if not fragment:
            self._polls = {}
        await self.socket.send(request.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self.socket.recv(decode=False))
            self._take_in(answer)
            if is_last(answer):
                return time.perf_counter() - started

    async def wait(self, seconds: float) -> None:
        """Polling meanwhile, as a browser would."""
        end = time.perf_counter() + seconds
        while self._polls:
            fragment = min(self._polls, key=lambda id: self._polls[id])
            pause = self._polls[fragment]
            if time.perf_counter() + pause >= end:
                break
            await asyncio.sleep(pause)
            await self.run(fragment)
        await asyncio.sleep(max(0, end - time.perf_counter()))

    def _request(self, fragment: str, presses: dict[str, float]) -> BackMsg:
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_name = self._page
        rerun.query_string = self._query
        rerun.fragment_id = fragment
        rerun.is_auto_rerun = bool(fragment)
        rerun.cached_message_hashes.extend(self._cached_hashes)
        for label, value in presses.items():
            state = rerun.widget_states.widgets.add(id=self._widget_ids[label])
            if value is True:
                state.trigger_value = True
            else:
                state.double_value = value
        return message

    def _take_in(self, answer: ForwardMsg) -> None:
        if answer.metadata.cacheable:
            self._cached_hashes.add(answer.hash)
        if answer.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            self._polls = {}
        if answer.HasField("auto_rerun"):
            self._polls[answer.auto_rerun.fragment_id] = answer.auto_rerun.interval
        if answer.HasField("page_info_changed"):
            self._query = answer.page_info_changed.query_string

        element = answer.delta.new_element
        if is_fault(element):
            self.faults += 1
        for widget in (element.button, element.number_input):
            self._widget_ids[widget.label] = widget.id
