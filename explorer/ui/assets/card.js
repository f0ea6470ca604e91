// On a tablet, a word's card is below the picture or list, where a tap would seem to do nothing.

const DELAY = 600; // milliseconds, for the page to answer the tap
const MOST_WAITS = 15;
const LEAST_IN_SIGHT = 150; // pixels of the card

export function wordOnCard() {
  return document.querySelector(".wx-card h3")?.textContent;
}

export function showCardSoon(isWanted = () => true) {
  setTimeout(() => {
    if (isWanted()) showCard();
  }, DELAY);
}

// Waits for this word's card, since the one before it may be much shorter.
export async function showCardOf(word, isWanted) {
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    await new Promise((resolve) => setTimeout(resolve, DELAY));
    if (!isWanted()) return;
    if (wordOnCard() === word) {
      showCard();
      return;
    }
  }
}

function showCard() {
  const card = document.querySelector(".st-key-card");
  if (!card) return;
  const isOutOfSight = card.getBoundingClientRect().top > innerHeight - LEAST_IN_SIGHT;
  if (isOutOfSight) card.scrollIntoView({ behavior: "smooth", block: "nearest" });
}
