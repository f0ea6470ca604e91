// After a link to another page, the keyboard goes on from the top of that page, and not from the menu.

window.wxFocus ??= (event) => {
  if (!event.target.closest('[data-testid="stPageLink"] a')) return;
  const main = document.querySelector('[data-testid="stMain"]');
  main.tabIndex = -1;
  main.focus({ preventScroll: true });
};
addEventListener("click", window.wxFocus, true);
