"""Word2Vec Explorer. Start it with `word2vec-explorer`, or with `streamlit run app.py`."""

import streamlit as st

from explorer.server import server
from explorer.ui import faults


def main() -> None:
    # Imported here, so that the server is answering the browser while pandas loads.
    from explorer.ui import frame

    # An emoji icon, set first, keeps the browser from fetching a page's icon from Google.
    st.set_page_config(
        page_title="Word2Vec Explorer", page_icon="🧭", layout="wide", initial_sidebar_state=220
    )
    frame.run_page()


app = st.App(
    main,
    lifespan=server.lifespan,
    routes=server.routes(),
    middleware=server.middleware(),
    on_script_error=faults.show_fault,
)
