"""Whether the server still owes a page an answer, read from the messages between them.

The page itself does not say: it looks idle from the click until the server has begun to run it.
"""

import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

SECONDS_TO_BEGIN_A_FRAGMENT = 5  # a request for one that has left the page is never answered


class Runs:
    def __init__(self, page):
        self._forget()
        page.on("websocket", self._listen_to)

    @property
    def is_answer_owed(self):
        if self._request is None:
            return False
        if self._request.fragment_id and not self._has_begun:
            return time.monotonic() - self._asked_at < SECONDS_TO_BEGIN_A_FRAGMENT
        return True

    def _forget(self):
        self._request = None
        self._asked_at = 0.0
        self._has_begun = False

    def _listen_to(self, socket):
        self._forget()  # the page has been loaded afresh
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)
        socket.on("close", lambda _: self._forget())

    def _sent(self, frame):
        message = BackMsg.FromString(frame)
        is_poll = message.rerun_script.is_auto_rerun
        if message.HasField("rerun_script") and not is_poll:
            self._request = message.rerun_script
            self._asked_at = time.monotonic()
            self._has_begun = False

    def _received(self, frame):
        if self._request is None:
            return
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):  # which is how each run begins
            fragments = message.metadata.run.fragment_ids
            if not fragments or self._request.fragment_id in fragments:
                self._has_begun = True
        elif message.HasField("script_finished"):
            is_cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            if self._has_begun and not is_cut_short:
                self._forget()
