// A double click on a button does one thing. Its second half is dropped, whatever has come to lie under the pointer.

const PAUSE = 400; // milliseconds
const BUTTONS = [
  '[data-testid="stButton"] button',
  '[data-testid$="SubmitButton"] button',
  '[data-testid="stDownloadButton"] button',
].join(", ");

let last = { button: null, at: 0 };

function dropSecondClick(event) {
  const button = event.target.closest(BUTTONS);
  if (!button) return;
  if (button.closest('[class*="st-key-repeatable"]')) return;

  const isDouble = event.detail > 1;
  const isSoonAgain = button === last.button && event.timeStamp - last.at < PAUSE;
  if (isDouble || isSoonAgain) {
    event.stopPropagation();
  } else {
    last = { button, at: event.timeStamp };
  }
}

// This script may run again, and adding the same listener twice does nothing.
window.wxDoubleClick ??= dropSecondClick;
addEventListener("click", window.wxDoubleClick, true);
