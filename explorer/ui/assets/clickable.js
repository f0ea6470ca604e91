// HTML from ui/templates, already escaped, in which a click on a word is reported.

import { showCardSoon } from "./card.js";

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".wx-root");
  if (root.shown !== data.html) {
    const focused = root.contains(document.activeElement) && document.activeElement.dataset.word;
    root.innerHTML = root.shown = data.html;
    const words = [...root.querySelectorAll("[data-word]")];
    if (focused) (words.find((word) => word.dataset.word === focused) ?? words[0])?.focus({ preventScroll: true });
  }
  root.onclick = (event) => {
    const word = event.target.closest("[data-word]")?.dataset.word;
    if (word === undefined) return;
    setTriggerValue("clicked", word);
    // Where the click has replaced the list, the new list is the answer.
    const isListed = () => [...root.querySelectorAll("[data-word]")].some((each) => each.dataset.word === word);
    showCardSoon(() => isListed() && document.querySelector(".wx-card h3")?.textContent === word);
  };
}
