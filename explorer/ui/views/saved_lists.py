"""What axes, word lists and association tests share: choosing a saved one, and saving or uploading another."""

from collections.abc import Callable, Mapping

import streamlit as st

from explorer.analysis.word_lists import text_of_list
from explorer.errors import InputError
from explorer.library.manifests import ListManifest
from explorer.library.shelf import Item, id_for, is_id
from explorer.ui import controls, dialogs, news, session, url, widgets
from explorer.ui.places import Address, Typed

_NOUNS = {"axes": "axis", "lists": "list", "weat": "test"}
_MOST_IN_A_FILE = 200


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
    uploaded: Callable[[str, str], dict[str, ListManifest]],
    layout: str,
) -> None:
    """A button and its dialog. What is saved becomes the choice at `name` in the address.

    `typed` and `uploaded` raise an InputError for what cannot be used. `layout` says what a file should hold.
    `uploaded` takes a file's text and its name, and gives each thing in it by name.
    """
    noun = _NOUNS[kind]

    def save(title: str, content: ListManifest) -> None:
        id = id_for(dialogs.current_id(), title)  # so that a second click saves no copy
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
        label = f"Or upload a file with {layout}"
        file = st.file_uploader(label, key=f"upload_{dialogs.current_id()}", max_upload_size=1)
        if file:
            found = uploaded(text_of_list(file.getvalue()), file.name)
            if len(found) > _MOST_IN_A_FILE:
                raise InputError(f"This file has {len(found):,} lists, and the most is {_MOST_IN_A_FILE}.")
            for own_title, content in reversed(found.items()):  # so that the first is the one chosen
                save(title.strip() if len(found) == 1 and title.strip() else own_title, content)
            if len(found) > 1:
                news.toast(f"Saved {len(found)} lists.")
            dialogs.close()

    if st.button("Save or upload", f"save_or_upload_{name}"):
        dialogs.ask(f"Save this {noun}", draw)
