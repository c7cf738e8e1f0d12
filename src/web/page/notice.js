// What went wrong, above the board.

import { $ } from "../../viewer/script/dom.js";
import { pick } from "../../viewer/script/texts.js";

/** It is put into words afresh for each language. @type {() => string} */
let noticeText = () => "";

export function showNotice() {
  $("notice").textContent = noticeText();
  $("notice").hidden = !noticeText();
}

/** With no text, it clears the notice. */
export function notify(text = () => "") {
  noticeText = text;
  showNotice();
  if (text()) $("notice").scrollIntoView({ block: "nearest" });
}

/** @type {(error: Error & { chinese?: string }) => string} */
export const reasonOf = ({ message, chinese }) => pick([message, chinese ?? message]);
