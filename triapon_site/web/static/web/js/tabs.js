// Tabs over panels. Without scripts every panel shows.

import { byId } from "./text.js";

export function tabs(list, onShow = () => {}) {
  const all = [...list.children];
  function show(chosen) {
    for (const tab of all) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
    onShow(chosen.getAttribute("aria-controls"));
  }
  list.addEventListener("click", ({ target }) => target.closest("button") && show(target.closest("button")));
  list.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = all.at((all.indexOf(event.target) + step) % all.length);
    show(next);
    next.focus();
  });
  show(all.find((tab) => location.hash === `#${tab.getAttribute("aria-controls")}`) ?? all[0]);
}
