// On a tablet, a word's card is below the picture or list, where a tap would seem to do nothing.

export function showCardSoon(isWanted = () => true) {
  setTimeout(() => {
    const card = document.querySelector(".st-key-card");
    if (isWanted() && card?.getBoundingClientRect().top > innerHeight - 150) card.scrollIntoView({ behavior: "smooth", block: "nearest" });
  }, 600);
}
