// HTML from ui/templates, already escaped, in which a click on a word is reported.

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".wx-root");
  if (root.shown !== data.html) root.innerHTML = root.shown = data.html;
  root.onclick = (event) => {
    const word = event.target.closest("[data-word]");
    if (word) setTriggerValue("clicked", word.dataset.word);
  };
}
