// On a tablet, a word's card is below the picture or list, where a tap would seem to do nothing.

const TIME_BETWEEN_LOOKS = 150; // milliseconds
const LONGEST_WAIT = 60_000; // milliseconds, for a busy server to answer the tap
const LEAST_IN_SIGHT = 150; // pixels of the card
const SIGNS_OF_MOVING_ON = ["pointerdown", "keydown", "wheel"];

// Waits for this word's card, since the one before it may be much shorter.
// A visitor who has moved on meanwhile is left where they are.
export async function showCardOf(word, isWanted) {
  const waiting = new AbortController();
  for (const type of SIGNS_OF_MOVING_ON) {
    addEventListener(type, () => waiting.abort(), { capture: true, passive: true, signal: waiting.signal });
  }
  setTimeout(() => waiting.abort(), LONGEST_WAIT);

  do {
    await new Promise((resolve) => setTimeout(resolve, TIME_BETWEEN_LOOKS));
    if (waiting.signal.aborted) return;
  } while (wordOnCard() !== word || isPageBeingDrawn());

  waiting.abort(); // removes the listeners
  if (isWanted()) showCard();
}

function wordOnCard() {
  return document.querySelector(".wx-card h3")?.textContent;
}

// Until it is drawn, what is above the card may still grow.
function isPageBeingDrawn() {
  return document.querySelector('[data-testid="stMain"] [data-stale="true"]') !== null;
}

function showCard() {
  const card = document.querySelector(".st-key-card");
  if (!card) return;
  const isOutOfSight = card.getBoundingClientRect().top > innerHeight - LEAST_IN_SIGHT;
  if (isOutOfSight) card.scrollIntoView({ behavior: "smooth", block: "nearest" });
}
