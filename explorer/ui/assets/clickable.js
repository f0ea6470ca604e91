// HTML from ui/templates, already escaped, in which a click on a word is reported.

import { showCardOf } from "./card.js";

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".wx-root");
  if (root.shown !== data.html) replaceContent(root, data.html);

  root.onclick = (event) => {
    const word = event.target.closest("[data-word]")?.dataset.word;
    if (word === undefined) return;
    setTriggerValue("clicked", word);
    // Where the click has replaced the list, the new list is the answer.
    showCardOf(word, () => buttonFor(root, word) !== undefined);
  };
  root.onkeydown = actOnRow;
}

// In a list of rows, the arrows move between them, and a button's data-key presses it.
function actOnRow(event) {
  const row = event.target.closest("[data-row]");
  if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
  const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[event.key];
  const pressed = [...row.querySelectorAll("[data-key]")].find(
    (each) => each.dataset.key === event.key.toLowerCase(),
  );
  if (!next && !pressed) return;
  event.preventDefault();
  event.stopPropagation();
  if (next) next.querySelector("[data-word]").focus();
  else if (!event.repeat) answer(row, pressed);
}

// Until the list is drawn again, a second answer would be about the same word.
function answer(row, button) {
  if (row.ariaBusy) return;
  row.ariaBusy = "true";
  button.click();
}

// The keyboard stays on its word. If that has gone, it goes to what has taken its row, or else to the first.
function replaceContent(root, html) {
  const focused = focusedWord(root);
  const rowNumber = rowsOf(root).indexOf(document.activeElement.closest("[data-row]"));
  root.shown = html;
  root.innerHTML = html;
  scrollToThePlace(root);
  if (!focused) return;
  const button = buttonFor(root, focused) ?? (rowsOf(root)[rowNumber] ?? root).querySelector("[data-word]");
  button?.focus({ preventScroll: true });
}

function rowsOf(root) {
  return [...root.querySelectorAll("[data-row]")];
}

// Within a document's own box, and not the page.
function scrollToThePlace(root) {
  const place = root.querySelector("[data-here]");
  const box = place?.offsetParent;
  if (box) box.scrollTop = place.offsetTop - box.clientHeight / 3;
}

function focusedWord(root) {
  if (!root.contains(document.activeElement)) return undefined;
  return document.activeElement.dataset.word;
}

function buttonFor(root, word) {
  const buttons = [...root.querySelectorAll("[data-word]")];
  return buttons.find((button) => button.dataset.word === word);
}
