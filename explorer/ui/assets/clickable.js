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
}

// The keyboard stays on its word, or goes to the first if that word has gone.
function replaceContent(root, html) {
  const focused = focusedWord(root);
  root.shown = html;
  root.innerHTML = html;
  scrollToThePlace(root);
  if (!focused) return;
  const button = buttonFor(root, focused) ?? root.querySelector("[data-word]");
  button?.focus({ preventScroll: true });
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
