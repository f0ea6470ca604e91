"""What a visitor sees when a page fails."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from explorer.disk import message_for
from explorer.errors import InputError
from explorer.paths import ASSETS
from explorer.ui import news, safe

_FAULT = "Something went wrong in the app, and your work is safe. Reload the page; the details are in the app's terminal."


def show_fault(error: Exception) -> bool:
    """For what the page has not caught, as in a widget's callback, which runs before the page does."""
    message = message_for(error)
    if message is None:
        st.error(_FAULT)
    else:
        st.html(ASSETS / "parts.css")  # the frame may not have been drawn
        safe.notice(message, "error")
        st.button("Back to the page")  # any click draws it again
    return True


@contextmanager
def as_notice() -> Iterator[None]:
    """For a callback, or a step that is followed by a rerun: a refusal is shown above the page, which stays."""
    try:
        yield
    except InputError as error:
        news.notice(str(error), "error")


def _needs_a_traceback(record: logging.LogRecord) -> bool:
    """Only a fault in the app does. Streamlit logs every error before it asks `show_fault`."""
    _, error, _ = record.exc_info or (None, None, None)
    return error is None or message_for(error) is None


logging.getLogger("streamlit.error_util").addFilter(_needs_a_traceback)
