"""What axes, word lists and association tests share: choosing a saved one, and saving or uploading another."""

from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

import streamlit as st

from explorer.analysis.word_lists import text_of_list
from explorer.library.manifests import ListManifest
from explorer.library.shelf import Item, is_id
from explorer.ui import controls, dialogs, session, url, widgets
from explorer.ui.places import Address, Typed

_NOUNS = {"axes": "axis", "lists": "list", "weat": "test"}


def choose(
    kind: str, label: str, place: Address[str], own: str, presets: Mapping[str, str], *, editable: bool = True
) -> tuple[str, Item | None]:
    """The key that is chosen, and its item if it is a saved one. `own` is the key for typing one's own."""
    shelf = session.library().lists
    saved = {item.id: item for item in shelf.usable() if item.manifest.kind == kind}
    labels = {own: "My own…"}
    labels |= {id: _label(item) for id, item in saved.items()}
    labels |= presets
    key = controls.select(label, place, labels)
    if is_id(place.read()) and place.read() != key:
        controls.say_gone(_NOUNS[kind], instead=labels[key])
    item = saved.get(key)
    if item and editable and not item.lent:
        with st.popover("", icon=":material/more_vert:", type="tertiary", help="Rename or delete"):
            widgets.item_actions(shelf, item)
    return key, item


def _label(item: Item) -> str:
    if item.lent:
        return item.label
    return f"{item.name} (yours)"


def offer_to_save(
    kind: str,
    name: str,
    drafts: list[Typed],
    *,
    typed: Callable[[], ListManifest],
    uploaded: Callable[[str], ListManifest],
    layout: str,
) -> None:
    """A button and its dialog. What is saved becomes the choice at `name` in the address.

    `typed` and `uploaded` raise an InputError for what cannot be used. `layout` says what a file should hold.
    """
    noun = _NOUNS[kind]

    def save(title: str, content: ListManifest) -> None:
        id = dialogs.current_id()  # so that a second click saves no copy
        session.library().lists.add(title, content, id)
        url.choose(**{name: id})

    def draw() -> None:
        with widgets.explaining(), st.form(f"save_{name}", border=False):
            title = controls.text("Name", dialogs.field("name", ""), max_chars=100)
            if st.form_submit_button("Save", type="primary"):
                save(title, typed())
                for draft in drafts:
                    draft.forget()
                dialogs.close()
        label = f"Or upload text or CSV, with {layout}"
        file = st.file_uploader(label, key=f"upload_{dialogs.current_id()}", max_upload_size=1)
        if file:
            content = uploaded(text_of_list(file.getvalue()))
            save(title.strip() or PurePosixPath(file.name).stem, content)
            dialogs.close()

    if st.button("Save or upload", f"save_or_upload_{name}"):
        dialogs.ask(f"Save this {noun}", draw)
