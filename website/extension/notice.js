// One line that says what the page is doing, and perhaps a button for what to do next.

/** @typedef {{label: string, act: () => unknown}} Offer */

const notice = Object.assign(document.createElement("div"), { className: "course-notice" });
notice.ariaLive = "polite";

/** @param {string} text @param {...Offer} offers */
export function say(text, ...offers) {
  const buttons = offers.map(({ label, act }) =>
    Object.assign(document.createElement("button"), { textContent: label, onclick: act }),
  );
  notice.replaceChildren(text, ...buttons);
  (document.querySelector("#notice") ?? document.body).append(notice);
}

/** Say something in passing. @param {string} text @returns {() => void} it brings back the last */
export function mention(text) {
  const before = [...notice.childNodes];
  say(text);
  return () => notice.textContent === text && notice.replaceChildren(...before);
}

export function hush() {
  notice.replaceChildren();
}

/** @type {Offer} */
export const CLOSE = { label: "Close", act: hush };
