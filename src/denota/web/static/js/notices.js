// What the user must know before trusting the view: whose link it is, and where their edits went.

import { $, fill, h } from "./dom.js";
import { draftLeftBehind, setAside, summaryOf } from "./edit/drafts.js";
import { openDraft } from "./edit/editor.js";
import { setup } from "./setup.js";
import { go, state, thisWorld } from "./state.js";
import { button } from "./widgets.js";

export function drawNotices() {
  fill($("#notices"), otherWorld(), leftBehind());
}

const notice = (text, ...actions) => h("div.notice", { role: "status" }, h("p", text), actions);

function otherWorld() {
  if (!state.world || state.world === thisWorld()) return null;
  const name = state.world.replace(/~[^~]*$/, "");
  const whose = name === setup.name ? ["another version of ", h("b", name)] : h("b", name);
  return notice(
    [
      "This link was made for ",
      whose,
      `. This workbench has ${setup.name}, so its answers may differ.`,
    ],
    button("Use this world", () => go({ world: thisWorld() })),
  );
}

function leftBehind() {
  const draft = draftLeftBehind();
  if (!draft) return null;
  const dismiss = () => {
    setAside(draft);
    drawNotices();
  };
  return notice(
    ["Your last edits are not in this view: ", h("code", summaryOf(draft.texts))],
    button("Bring them back", () => openDraft(draft)),
    button("Leave them", dismiss),
  );
}
