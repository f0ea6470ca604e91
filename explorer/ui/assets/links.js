// The menu's links change the page without loading the app again.
// After any link, the keyboard goes on from the top of the new page, and not from the menu.

function follow(event) {
  const link = event.target.closest('.wx-menu a, [data-testid="stPageLink"] a');
  const wantsATab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || wantsATab) return;
  const main = document.querySelector('[data-testid="stMain"]');
  main.tabIndex = -1;
  main.focus({ preventScroll: true });
  if (!link.closest(".wx-menu")) return;
  event.preventDefault();
  main.scrollTop = 0;
  history.pushState(null, "", link.href);
  dispatchEvent(new PopStateEvent("popstate")); // which Streamlit follows, as it does the Back button
}

// This script may run again, and adding the same listener twice does nothing.
window.wxFollow ??= follow;
addEventListener("click", window.wxFollow, true);
