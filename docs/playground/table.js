// Draws a game as the host shows it, and tells what is chosen in its picture.
import {about, games} from "./games.js";
import {make, part, say} from "./page.js";

const CHOICES = "[role=button]:not([display=none] *)";

let told = []; // The events in the log.
let lastKeyed = null; // The name of the last choice, if the keyboard made it.

export function drawTable({kept, summary, picture, events}) {
  if (part("table").dataset.game !== kept.game + summary) {
    part("table").dataset.game = kept.game + summary;
    say("title", games[kept.game].title);
    part("aim").replaceChildren(...about(kept.game, summary));
  }
  part("picture").innerHTML = picture; // The library escapes all text in it.
  cutOffOtherSheets(part("picture").firstElementChild);
  part("report").replaceChildren();
  drawLog(events);
}

// Give each further sheet a picture of its own, so that a wide window has them side by side.
function cutOffOtherSheets(whole) {
  const {width, height} = whole.viewBox.baseVal;
  const sheets = [...whole.querySelectorAll("[data-top]")];
  const tops = [...sheets.map((sheet) => Number(sheet.dataset.top) + 1), height];
  function crop(svg, top, bottom) {
    svg.setAttribute("viewBox", `0 ${top} ${width} ${bottom - top}`);
    svg.setAttribute("height", bottom - top);
    return svg;
  }
  const pictures = sheets.map((sheet, number) => {
    const svg = crop(whole.cloneNode(), tops[number], tops[number + 1]);
    svg.append(whole.querySelector("rect").cloneNode(), sheet);
    svg.ariaHidden = "true"; // The whole picture's description tells of every sheet.
    return svg;
  });
  if (sheets.length) crop(whole, 0, tops[0] - 2);
  part("others").replaceChildren(...pictures);
  part("others").style.setProperty("--rows", sheets.length > 2 ? Math.ceil(sheets.length / 2) : sheets.length);
}

// Lines that stay are left alone, so that a screen reader reads only the news.
function drawLog(events) {
  const log = part("events");
  const firstChange = told.findIndex((text, index) => text !== events[index]);
  const same = firstChange < 0 ? told.length : firstChange;
  while (log.children.length > same) log.firstChild.remove();
  for (const text of events.slice(same)) log.prepend(make("li", {}, text));
  told = events;
}

export function drawReview({plot, paragraphs}) {
  const report = part("report");
  report.innerHTML = plot; // The library escapes all text in it.
  const lines = paragraphs.map(([text, style]) => make("p", {className: style}, text));
  report.append(make("div", {}, ...lines));
  report.focus({preventScroll: true});
  report.scrollIntoView();
}

// A new picture drops the focus. Give it back to a keyboard user, once there is a choice again.
export function giveFocusBack(toFirstAction = false) {
  const choices = [...part("picture").querySelectorAll(CHOICES)];
  const isLost = document.activeElement === document.body || toFirstAction;
  if (lastKeyed === null || !isLost) return;
  const same = choices.find((choice) => choice.ariaLabel === lastKeyed);
  const firstAction = toFirstAction ? choices.find((choice) => choice.dataset.action) : null;
  (firstAction ?? same ?? choices[0] ?? part("bar").querySelector(".primary:not([hidden])"))?.focus();
}

function showStep(step) {
  for (const group of part("picture").querySelectorAll("[data-after]")) {
    group.setAttribute("display", group.dataset.after === step ? "inline" : "none");
  }
  giveFocusBack(true);
}

export function onAction(play) {
  function choose(event) {
    const choice = event.target.closest("[data-action], [data-step]");
    if (!choice) return;
    event.preventDefault();
    lastKeyed = event.type === "keydown" ? choice.ariaLabel : null;
    const {action, step} = choice.dataset;
    // The second half of a double click may land on the next picture.
    const isRepeat = event.detail > 1 || event.repeat;
    if (action === undefined) showStep(step);
    else if (!isRepeat) play(action);
  }
  part("picture").onclick = choose;
  part("picture").onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") choose(event);
  };
}
