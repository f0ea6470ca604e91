// A double click on a button does one thing. Its second half is dropped, whatever has come to lie under the pointer.

const PAUSE = 400; // milliseconds
let last = { button: null, at: 0 };

function dropSecondClick(event) {
  const button = event.target.closest('[data-testid="stButton"] button, [data-testid$="SubmitButton"] button, [data-testid="stDownloadButton"] button');
  if (!button || button.closest('[class*="st-key-repeatable"]')) return;
  const isRepeat = event.detail > 1 || (button === last.button && event.timeStamp - last.at < PAUSE);
  if (isRepeat) event.stopPropagation();
  else last = { button, at: event.timeStamp };
}

window.wxDoubleClick ??= dropSecondClick;
addEventListener("click", window.wxDoubleClick, true);
