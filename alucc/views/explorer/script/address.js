// Keeps the pass, the pick and the number in the address, so that Back restores them.

function saveState() {
  const state = new URLSearchParams();
  if (menu.value !== ALL_PASSES) state.set("pass", menu.value);
  if (pick && pick.index >= 0) state.set(pick.view.element.id, String(pick.index + 1));
  if (field && field.value !== data.program?.number) state.set("number", field.value);
  if (String(state) !== location.hash.slice(1)) history.replaceState(null, "", `#${state}`);
}

function restoreState() {
  const state = new URLSearchParams(location.hash.slice(1));
  menu.value = state.get("pass") ?? ALL_PASSES;
  if (menu.selectedIndex < 0) menu.value = ALL_PASSES;
  if (field) field.value = state.get("number") ?? data.program?.number ?? "";
  pick = null;
  showNumber();
  showPass();
  const view = views.find(({ element }) => state.has(element.id));
  if (view) hold(choiceOf(view, Number(state.get(view.element.id)) - 1));
}

/** Whether the address was a link to a line, which changes only the pick. */
function followLink() {
  const link = /^#line-(\d+)$/.exec(location.hash);
  if (!link) return false;
  hold(choiceOf(source, Number(link[1]) - 1));
  source.element.focus();
  saveState();
  return true;
}

// Not keydown: browsers refuse to change the address as fast as a held key repeats.
for (const type of ["click", "keyup", "change"]) document.addEventListener(type, saveState);
addEventListener("hashchange", () => followLink() || restoreState());

const summary = document.getElementById("summary");
if (summary) say(summary, summary.textContent ?? "");
// In a small window the listings need the room. The style sheet has the same query.
byId("more").toggleAttribute("open", !matchMedia("(max-width: 700px), (max-height: 520px)").matches);
document.body.classList.add(data.language);
restoreState();
followLink();
