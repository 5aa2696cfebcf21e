// A button that opens a list of actions. A closed <select> would act on the first arrow key.

import { button, element } from "../../crates/report/viewer/dom.js";

export interface Action {
  words: string;
  act(): unknown;
}

/** `actions` is asked each time that the menu opens. The opener must already have a parent. */
export function attachMenu(opener: HTMLElement, actions: () => Action[]): void {
  const menu = element("div", { className: "menu", popover: "auto", role: "menu" });
  opener.after(menu);
  Object.assign(opener, { popoverTargetElement: menu, ariaHasPopup: "menu" });
  menu.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    menu.replaceChildren(...actions().map((action, index) => item(menu, action, index === 0)));
    placeBeside(menu, opener.getBoundingClientRect());
  });
  menu.onkeydown = (event) => {
    const items = [...menu.querySelectorAll("button")];
    const at = items.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    items.at(next)?.focus();
  };
}

function item(menu: HTMLElement, { words, act }: Action, autofocus: boolean): HTMLElement {
  const choose = () => {
    menu.hidePopover();
    act();
  };
  return Object.assign(button(choose, words), { role: "menuitem", autofocus });
}

/** It opens towards the middle of the window, where there is most room. */
function placeBeside({ style }: HTMLElement, { top, right, bottom, left }: DOMRect): void {
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const isLow = top > height - bottom;
  const isRight = left > width - right;
  style.top = isLow ? "auto" : `${bottom}px`;
  style.bottom = isLow ? `${height - top}px` : "auto";
  style.left = isRight ? "auto" : `${left}px`;
  style.right = isRight ? `${width - right}px` : "auto";
  style.maxHeight = `${(isLow ? top : height - bottom) - 12}px`;
  style.maxWidth = `${(isRight ? right : width - left) - 8}px`;
}
