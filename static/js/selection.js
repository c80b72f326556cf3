// Bulk selection. It is kept here and not in the boxes, so it outlasts a refresh and a change of page.
"use strict";

const selected = new Set();
let anchor = null;
// Set when the server chose the selection: how many replayable rows it left out, and whether there are even more.
let extended = null;

const boxes = () => [...document.querySelectorAll("[data-select]")];

function drawSelection() {
  const bar = document.querySelector("[data-selection]");
  if (!bar) return;
  const shown = boxes();
  shown.forEach((box) => (box.checked = selected.has(box.dataset.select)));
  const ticked = shown.filter((box) => box.checked).length;
  document.querySelectorAll("[data-select-all]").forEach((all) => {
    all.checked = ticked > 0 && ticked === shown.length;
    all.indeterminate = ticked > 0 && ticked < shown.length;
  });
  bar.hidden = !selected.size;
  bar.elements.ids.value = [...selected].join(",");
  const { origin } = bar.elements;
  if (bar.querySelector("[data-extend]")) origin.value = origin.value.split("?")[0] + new URL(liveUrl()).search;
  const wording = !extended ? "selected" : extended.left ? "selectedOldest" : "selectedAll";
  const text = translated(wording, { total: selected.size, left: extended?.left, more: extended?.more ? "+" : "" });
  const status = bar.querySelector("[role=status]");
  if (status.textContent !== text) status.textContent = text;
  bar.querySelector("[data-extend]")?.toggleAttribute("hidden", Boolean(extended));
}

function select(ids, on, rest = null) {
  for (const id of [...ids]) selected[on ? "add" : "delete"](id);
  extended = rest;
  drawSelection();
}

async function extend(path) {
  const list = liveUrl();
  const { ids, left, more, message } = await fetchJson(path + new URL(list).search);
  // A change of filters in the meantime has emptied the selection, and these rows are no longer the list's.
  if (!selected.size || list !== liveUrl()) return;
  if (!ids?.length) return toast(message ?? translated("nothingReplayable"), "bad");
  selected.clear();
  select(ids, true, { left, more });
}

document.addEventListener("click", ({ target, shiftKey }) => {
  const ids = boxes().map((box) => box.dataset.select);
  if (target.matches("[data-select]")) {
    const ends = [ids.indexOf(target.dataset.select), ids.indexOf(shiftKey && ids.includes(anchor) ? anchor : target.dataset.select)];
    anchor = target.dataset.select;
    select(ids.slice(Math.min(...ends), Math.max(...ends) + 1), target.checked);
  } else if (target.matches("[data-select-all]")) select(ids, target.checked);
  else if (target.matches("[data-clear]")) select(selected, false);
  else if (target.matches("[data-extend]")) extend(target.dataset.extend);
});

document.addEventListener("change", ({ target }) => target.closest("[data-filters]") && select(selected, false));
document.addEventListener("htmx:finally:swap", () => {
  // A replay has used the selection.
  if (document.querySelector("[data-spent]")) selected.clear();
  drawSelection();
});
addEventListener("pageshow", drawSelection);
