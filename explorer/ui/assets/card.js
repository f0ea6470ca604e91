// On a tablet, a word's card is below the picture or list, where a tap would seem to do nothing.

const DELAY = 600; // milliseconds, for the page to answer the tap
const MOST_WAITS = 15;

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
    if (document.querySelector(".wx-card h3")?.textContent === word) {
      showCard();
      return;
    }
  }
}

function showCard() {
  const card = document.querySelector(".st-key-card");
  if (!card) return;
  const isOutOfSight = card.getBoundingClientRect().top > innerHeight - 150;
  if (isOutOfSight) card.scrollIntoView({ behavior: "smooth", block: "nearest" });
}
