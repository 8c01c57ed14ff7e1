// Draws the view that the address names, once the edits are known to be sound.

import { drawAsk } from "./ask/view.js";
import { $, fill, h } from "./dom.js";
import { drawEditor, showVerdictOnEdits } from "./edit/editor.js";
import { ABANDONED, forgetFailures, Panel, post } from "./panel.js";
import { drawSpace } from "./space/view.js";
import {
  edits,
  followAddress,
  go,
  isDamaged,
  RULES_FILE,
  sentEdits,
  setEdits,
  state,
  WORLD_FILE,
} from "./state.js";
import { button, counted, mistake } from "./widgets.js";
import { drawWords } from "./words.js";

const VIEWS = new Map([
  ["ask", drawAsk],
  ["words", drawWords],
  ["space", drawSpace],
]);
const trouble = $("#trouble");
let served;

class Check extends Panel {
  showFailure(failure) {
    showVerdictOnEdits({ failure });
    halt(failure);
  }
}
const check = new Check($("#editor-status"), "Reading");

/** What is on show no longer follows from the edits, so it is set aside. */
function halt(failure) {
  const file = served?.files.some(([name]) => name === failure.file) && failure.file;
  const remedies = [
    file && button("Open in the editor", () => go({ edit: file })),
    failure.passing && button("Try again", () => location.reload()),
    !file && state.edits && button("Leave out the edits", () => setEdits({})),
  ];
  trouble.hidden = Boolean(file && state.edit); // the editor is showing it
  fill(trouble, mistake(failure, remedies));
  for (const view of document.querySelectorAll(".view")) view.inert = true;
}

async function draw() {
  const turn = state;
  const view = VIEWS.has(state.view) ? state.view : "ask";
  document.body.setAttribute("aria-busy", true);
  document.title = [view === "ask" ? state.q : view === "space" && state.word, "Denota"]
    .filter(Boolean)
    .join(" · ");
  $("#toggle-editor").setAttribute("aria-expanded", Boolean(state.edit));
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-current", tab.dataset.view === view);
    $(`#${tab.dataset.view}`).hidden = tab.dataset.view !== view;
  }
  try {
    drawEditor(served);
    // Answers from the unedited world would be the wrong ones.
    if (isDamaged) return halt({ cause: "the edits in this link are damaged; was it cut short?" });
    const world = await check.load("check", sentEdits());
    showVerdictOnEdits({ world });
    trouble.hidden = true;
    $(`#${view}`).inert = false;
    const size = `${counted(world.situations, "situation")} · ${counted(world.entities, "entity", "entities")}`;
    fill(
      $("#world"),
      h("b", served.name),
      Object.keys(edits).length > 0 && h("span.tag", "edited"),
      h("span", size),
    );
    await VIEWS.get(view)();
  } catch (error) {
    if (error !== ABANDONED) throw error;
  } finally {
    if (turn === state) document.body.setAttribute("aria-busy", false);
  }
}

function toggleEditor() {
  const first = served.files[0][1] === null && !(WORLD_FILE in edits) ? RULES_FILE : WORLD_FILE;
  go({ edit: state.edit ? null : first });
  (state.edit ? $("#source") : $("#toggle-editor")).focus();
}

async function copyLink({ target }) {
  const copied = await navigator.clipboard.writeText(location.href).then(
    () => true,
    () => false,
  );
  target.textContent = copied ? "Copied" : "Copy the address bar";
  setTimeout(() => (target.textContent = "Copy link"), 2000);
}

function shortcut(event) {
  if (event.key === "Escape")
    return document.querySelector(".view:not([hidden]) .waiting button")?.click();
  if (event.key !== "/" || event.target.matches("input:not([type=checkbox]), textarea")) return;
  event.preventDefault();
  $(".view:not([hidden]) .lead").select();
}

for (const tab of document.querySelectorAll("nav button"))
  tab.onclick = () => go({ view: tab.dataset.view });
$("#toggle-editor").onclick = toggleEditor;
$("#copy-link").onclick = copyLink;
document.addEventListener("keydown", shortcut);
document.addEventListener("submit", forgetFailures, { capture: true });

served = await post("served").catch(halt);
if (served) {
  let resizing;
  addEventListener("resize", () => {
    clearTimeout(resizing);
    resizing = setTimeout(draw, 200);
  });
  await followAddress(draw);
  if (!location.hash) $("#ask .lead").focus();
}
