// After a link to another page, the keyboard goes on from the top of that page, and not from the menu.

function focusThePage(event) {
  if (!event.target.closest('[data-testid="stPageLink"] a')) return;
  const main = document.querySelector('[data-testid="stMain"]');
  main.tabIndex = -1;
  main.focus({ preventScroll: true });
}

// This script may run again, and adding the same listener twice does nothing.
window.wxFocus ??= focusThePage;
addEventListener("click", window.wxFocus, true);
