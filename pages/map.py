"""What does the whole vocabulary look like?"""

import streamlit as st

from explorer.analysis.projection import METHODS, project, words_to_map
from explorer.library.library import id_for
from explorer.ui import job_view, safe, session, url, widgets
from explorer.ui.word_card import word_card
from explorer.ui.word_map import points, word_map

widgets.heading("Map", "Words that are used alike lie close together.")
current = widgets.require_model()
model = current.model

method = widgets.choice("Method", "method", METHODS)
request = {"method": method, "words": 2000}
words_to_map(model, method, 2000)
id = id_for("map", current.side, request)
table = project(model, "pca", 2000) if method == "pca" else session.library().result(current.id, id)
main, side = st.columns([5, 2])
with main:
    if table is None:
        job = session.board().find(id_for(current.id, id))
        if job is None:
            job = session.board().find(
                session.submit(
                    "map",
                    "Map",
                    id=id_for(current.id, id),
                    model=current.id,
                    side=current.side,
                    request=request,
                )
            )
        if job:
            job_view.show(job)
    else:
        word = model.find(url.read("word", ""))
        lit = model.neighbours(word)["word"].tolist() if word else []
        word_map(
            "map",
            points(table["word"], [table[["x", "y"]].to_numpy()], view=id, title="Map"),
            word=word,
            lit=lit,
        )
        safe.text(
            f"This {METHODS[method]} map keeps words near their neighbours as far as two dimensions allow.",
            "caption",
        )
with side:
    word_card(model, here="map")
