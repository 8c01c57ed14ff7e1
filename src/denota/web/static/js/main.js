// Draws the view that the address names, once the edits are known to be sound.

import { drawAsk } from "./ask/view.js";
import { $, fill, h } from "./dom.js";
import { drawEditor, drawStartingPoints, openAt, showVerdictOnEdits } from "./edit/editor.js";
import { startEngine } from "./engine/requests.js";
import { drawNotices } from "./notices.js";
import { ABANDONED, forgetFailures, Panel, separately } from "./panel.js";
import { copyText } from "./saving.js";
import { loadSetup, setup } from "./setup.js";
import { drawSpace } from "./space/view.js";
import {
  damage,
  edits,
  followAddress,
  go,
  isCurrent,
  RULES_FILE,
  sentEdits,
  setEdits,
  settleEdits,
  showBusy,
  state,
  WORLD_FILE,
} from "./state.js";
import { drawExercises } from "./teach/exercises.js";
import { drawLogic } from "./teach/logic.js";
import { button, counted, mistake } from "./widgets.js";
import { drawWords } from "./words.js";

const VIEWS = new Map([
  ["ask", drawAsk],
  ["words", drawWords],
  ["logic", drawLogic],
  ["exercises", drawExercises],
  ["space", drawSpace],
]);
const trouble = $("#trouble");

class Check extends Panel {
  showFailure(failure) {
    showVerdictOnEdits({ failure });
    halt(failure);
  }
}
const check = new Check($("#editor-status"), "Reading");

/** What is on show no longer follows from the edits, so it is set aside. */
function halt(failure) {
  const file = setup && Object.hasOwn(setup.files, failure.file) && failure.file;
  const remedies = [
    file && button("Open in the editor", () => openAt(failure)),
    failure.passing && button("Try again", () => location.reload()),
    !file && state.edits && button("Leave out the edits", () => setEdits({})),
  ];
  trouble.hidden = Boolean(file && state.edit); // the editor is showing it
  fill(trouble, mistake(failure, remedies));
  for (const view of document.querySelectorAll(".view[data-of-world]")) view.inert = true;
}

async function draw() {
  const turn = state;
  const view = VIEWS.has(state.view) ? state.view : "ask";
  showBusy(true);
  document.title = [view === "ask" ? state.q : view === "space" && state.word, "Denota"]
    .filter(Boolean)
    .join(" · ");
  $("#toggle-editor").setAttribute("aria-expanded", Boolean(state.edit));
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-current", tab.dataset.view === view);
    $(`#${tab.dataset.view}`).hidden = tab.dataset.view !== view;
  }
  drawNotices();
  drawEditor();
  try {
    const checked = checkEdits();
    const mustWait = state.edits && $(`#${view}`).hasAttribute("data-of-world");
    await separately(checked, mustWait ? checked.then(VIEWS.get(view)) : VIEWS.get(view)());
  } finally {
    if (isCurrent(turn)) {
      drawStartingPoints();
      showBusy(false);
    }
  }
}

async function checkEdits() {
  if (damage) {
    halt(damage); // answers from the unedited world would be the wrong ones
    throw ABANDONED;
  }
  const world = await check.load("check", sentEdits());
  showVerdictOnEdits({ world });
  trouble.hidden = true;
  for (const view of document.querySelectorAll(".view")) view.inert = false;
  const sizes = [
    counted(world.situations, "situation"),
    counted(world.entities, "entity", "entities"),
  ];
  fill(
    $("#world"),
    h("b", setup.name),
    Object.keys(edits).length > 0 && h("span.tag", "edited"),
    h("span", sizes.join(" · ")),
  );
}

function toggleEditor() {
  const isTooLarge = setup.files[WORLD_FILE] === null && !(WORLD_FILE in edits);
  go({ edit: state.edit ? null : isTooLarge ? RULES_FILE : WORLD_FILE });
  (state.edit ? $("#source") : $("#toggle-editor")).focus();
}

async function copyLink({ target }) {
  await settleEdits();
  copyText(target, location.origin + location.pathname + location.hash, "Copy the address bar");
}

function shortcut(event) {
  if (event.key === "Escape")
    for (const stop of document.querySelectorAll(".waiting button"))
      if (stop.checkVisibility()) stop.click();
  if (event.key !== "/" || event.target.matches("input:not([type=checkbox]), textarea")) return;
  event.preventDefault();
  $(".view:not([hidden]) .lead")?.select();
}

async function start() {
  startEngine();
  if (setup.runtimes) VIEWS.delete("space"); // SciPy has no build for the browser here
  if (!setup.sheets.length) VIEWS.delete("exercises");
  for (const tab of document.querySelectorAll("nav button")) {
    tab.hidden = !VIEWS.has(tab.dataset.view);
    tab.onclick = () => go({ view: tab.dataset.view });
  }
  $("#toggle-editor").onclick = toggleEditor;
  $("#copy-link").onclick = copyLink;
  document.addEventListener("keydown", shortcut);
  document.addEventListener("submit", forgetFailures, { capture: true });
  let resizing;
  let width = innerWidth;
  addEventListener("resize", () => {
    // A phone's keyboard and address bar change only the height, which its layout ignores.
    if (width === innerWidth && matchMedia("(width < 50rem)").matches) return;
    width = innerWidth;
    clearTimeout(resizing);
    resizing = setTimeout(draw, 200);
  });
  await followAddress(draw);
  if (!location.hash) $("#ask .lead").focus();
}

await loadSetup().then(start, (failure) => {
  halt(failure);
  showBusy(false);
});
