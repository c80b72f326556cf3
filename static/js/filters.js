// The filter bar. The rows under it are always those that it describes: while that is not so, they are out of reach.
"use strict";

const DAY_MS = 86_400_000;
let applying = null;

// In place of the rows, which belong to the filters from before.
function showUnapplied(message) {
  const notice = document.getElementById("unapplied").content.cloneNode(true);
  notice.querySelector("[role=alert]").textContent = message;
  document.getElementById("live").replaceChildren(notice);
}

// A link with a bad filter arrives with the notice in place. Its field is marked, and named by its label.
const refusedLink = document.querySelector("[data-unapplied]");
if (refusedLink) {
  showProblem(document.getElementById("filters"), { field: refusedLink.dataset.unapplied, message: refusedLink.querySelector("[role=alert]").textContent });
}

document.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  if (!target.matches?.("[data-filters]")) return;
  // Empty filters stay out of the URL, which people paste into tickets.
  for (const [name, value] of [...ctx.request.body]) if (!value) ctx.request.body.delete(name);
  applying = ctx;
  document.getElementById("live").inert = true;
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx === applying) document.getElementById("live").inert = false;
});

// Each end of the period is a date, a time that may be left out, and the hidden field that is sent.
const endsOfPeriod = () => [...document.querySelectorAll("[data-period] fieldset")].map((end) => [...end.elements]);

// The user's time zone at an instant, such as "+01:00". It may differ from the browser's own.
function offsetAt(instant) {
  const { zone, offset } = document.querySelector("[data-period]").dataset;
  let name;
  try {
    name = new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" }).format(instant);
  } catch {
    // A browser that does not know the zone takes the offset that it has today.
    name = offset;
  }
  const [, sign = "+", hours = "0", minutes = "00"] = name.match(/(?:GMT|UTC)([+-])(\d+):?(\d\d)?/) ?? [];
  return `${sign}${hours.padStart(2, "0")}:${minutes}`;
}

// A local date and time with its offset, so that the URL means the same rows to a colleague in another zone.
// A time that a change of the clocks repeats or skips takes the offset from before the change.
function withOffset(local) {
  const [before, after] = [-DAY_MS, DAY_MS].map((shift) => offsetAt(Date.parse(`${local}Z`) + shift));
  return local + ([before, after].find((offset) => offsetAt(Date.parse(local + offset)) === offset) ?? before);
}

function readEnd([date, time, sent]) {
  if (!date.value) sent.value = "";
  // The server refuses a date that is out of range, and says why.
  else if (!date.validity.valid) sent.value = date.value;
  else if (time.value) sent.value = withOffset(`${date.value}T${time.value}`);
  else {
    // `until` is not inclusive, so a whole day ends where the next begins.
    const day = new Date(date.valueAsNumber + (sent.name === "until" ? DAY_MS : 0));
    sent.value = withOffset(day.toISOString().slice(0, 16));
  }
}

// The date and the time that the user's clock shows at an instant.
function localAt(instant) {
  return new Date(instant - Date.parse(`1970-01-01T00:00${offsetAt(instant)}`)).toISOString().slice(0, 16).split("T");
}

// One end of the period, for the button. A value from the URL that is not a time shows as it is.
function endInWords([date, time, sent]) {
  if (!sent.value || !date.valueAsDate) return sent.value;
  const year = date.valueAsDate.getUTCFullYear() === new Date().getFullYear() ? undefined : "numeric";
  // Konsole's English puts the day before the month.
  const locale = document.documentElement.lang.replace(/^en$/, "en-GB");
  const day = date.valueAsDate.toLocaleDateString(locale, { day: "numeric", month: "short", year, timeZone: "UTC" });
  return `${day} ${time.value}`.trim();
}

function markPeriod() {
  const period = document.querySelector("[data-period]");
  if (!period) return;
  const [start, end] = endsOfPeriod().map(endInWords);
  const text = start && end ? "periodBetween" : start ? "periodSince" : end ? "periodUntil" : "periodAll";
  period.toggleAttribute("data-set", Boolean(start || end));
  period.querySelector("summary span").textContent = translated(text, { start, end });
}

// A half-typed date or time is not applied, so it does not stay in the bar.
function dropUnfinished() {
  for (const [date, time] of endsOfPeriod()) {
    if (!date.value) date.value = "";
    if (!date.value || !time.value) time.value = "";
  }
}

function limitToLast(button) {
  const seconds = Number(button.dataset.last);
  const [[date, time, since], until] = endsOfPeriod();
  [date, time, since, ...until].forEach((input) => (input.value = ""));
  if (seconds) {
    // The offset is that of the instant, as its local time may come twice on the night when the clocks go back.
    const start = Date.now() - 1000 * seconds;
    [date.value, time.value] = localAt(start);
    since.value = `${date.value}T${time.value}${offsetAt(start)}`;
  }
  button.closest("details").open = false;
  button.dispatchEvent(new Event("change", { bubbles: true }));
}

// These two listen in the capture phase: the form must not be sent first, and `toggle` does not bubble.
document.addEventListener("change", ({ target }) => {
  const end = target.closest("[data-period] fieldset");
  const [date, time] = end?.elements ?? [];
  // A time that is typed with no date is today's.
  if (target === time && time.value && !date.value) [date.value] = localAt(Date.now());
  if (end) readEnd([...end.elements]);
  markPeriod();
}, true);
document.addEventListener("toggle", ({ target }) => target.matches("[data-period]:not([open])") && dropUnfinished(), true);
document.addEventListener("click", ({ target }) => target.matches("[data-last]") && limitToLast(target));
markPeriod();

// A browser that blocks third-party cookies may refuse storage to the portal's frame.
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

// A back link leads to its list as this tab last showed it, or as the tab that opened this one did.
function keepFilters() {
  if (document.querySelector("[data-filters]")) tabStorage()?.setItem(`filters ${location.pathname}`, location.search);
  const back = document.querySelector("a.back");
  if (!back || back.search) return;
  const cameFromList = document.referrer.startsWith(`${back.href}?`);
  back.search = cameFromList ? new URL(document.referrer).search : (tabStorage()?.getItem(`filters ${back.pathname}`) ?? "");
}

document.addEventListener("htmx:finally:swap", keepFilters);
addEventListener("pageshow", keepFilters);
keepFilters();
