"""What a visitor sees when a page fails."""

import streamlit as st

from explorer.errors import InputError
from explorer.ui import safe


def show_fault(error: Exception) -> bool:
    """In place of a traceback, which Streamlit has already written to the terminal."""
    if isinstance(error, InputError):  # from a widget's callback, which runs before the page can catch it
        safe.notice(str(error), "error")
    else:
        st.error(
            "Something went wrong in the app, and your work is safe. Reload the page; the details are in the app's terminal."
        )
    return True
