// Lights a row's counterparts: while the pointer is on it, or for as long as it is picked.

const HINT =
  "Click a line to hold its counterparts, and Escape to let go. " +
  "Keys: ↑ ↓ pick, ← → cross over, N next counterpart, Shift+← → scroll.";
// How far a key scrolls sideways, in pixels.
const SIDESTEP = 80;

/** `index` is -1 for a row of the graph that the chosen pass does not show.
 * @typedef {{view: View, index: number, row: Row}} Choice */

/** @type {Choice | null} */
let pick = null;

/** @param {Choice | null} choice */
function light(choice) {
  const lines = new Set(choice?.row.lines);
  const nodes = choice?.row.nodes && new Set(choice.row.nodes);
  /** @param {Row} row */
  const isLinked = (row) =>
    nodes && row.nodes ? row.nodes.some((node) => nodes.has(node)) : row.lines.some((line) => lines.has(line));
  for (const view of views) {
    const own = view === choice?.view ? choice.index : -1;
    view.lit = own < 0 ? view.rows.flatMap((row, index) => (isLinked(row) ? [index] : [])) : [own];
    view.picked = choice === pick ? own : -1;
    view.paint();
  }
  say(byId("status"), choice ? described(choice) : HINT);
}

/** @param {Choice} choice */
function described({ view, row }) {
  const [line] = row.lines;
  // A long value may not fit its listing.
  const value = view === source && document.body.classList.contains("valued") && source.noteAt(line - 1);
  const name = value ? `Line ${line} (${value})` : `Line ${line}`;
  if (view === source && line in data.losses) return `${name} was optimized away by ${data.losses[line].slice(0, 2).join(": ")}.`;
  if (!line) return "This stands for no line of the source.";
  const subject = view === source ? name : (view === figures && row.text) || "This";
  const others = [
    `${counted(source.lit.length, "line")} of the source`,
    `${counted(graph.lit.length, "row")} of the graph`,
    `${counted(python.lit.length, "line")} of Python`,
  ].filter((_, at) => listings[at] !== view);
  return `${subject} goes with ${others.slice(0, -1).join(", ")} and ${others.slice(-1)}.`;
}

/** @param {Choice | null} choice */
function hold(choice) {
  pick = choice;
  light(choice);
  for (const view of views) if (choice && view.lit.length) view.visit(view.closest(choice.row.lines));
}

/** @param {View} view @param {number} index */
function choiceOf(view, index) {
  return view.rows[index] ? { view, index, row: view.rows[index] } : null;
}

/** Whether the key meant something.
 * @param {View} view @param {KeyboardEvent} event */
function press(view, { key, shiftKey }) {
  const page = Math.max(1, Math.floor(view.element.clientHeight / ROW_HEIGHT) - 1);
  const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
  const move = { ...moves, Enter: 0, " ": 0 }[key] ?? (view === figures ? across : undefined);
  if (across && shiftKey) {
    view.element.scrollLeft += across * SIDESTEP;
  } else if (move !== undefined) {
    // With nothing picked, the first arrow takes the row at the cursor.
    hold(choiceOf(view, Math.max(0, Math.min(view.rows.length - 1, view.cursor + (pick || Math.abs(move) > 1 ? move : 0)))));
  } else if (across && view instanceof Listing) {
    // The pick stays, and each listing keeps its cursor, so the way back is the same.
    const neighbor = listings[listings.indexOf(view) + across] ?? view;
    neighbor.element.focus();
    neighbor.visit(neighbor.cursor);
  } else if (key.toLowerCase() === "n" && view instanceof Listing) {
    view.step(shiftKey ? -1 : 1);
  } else {
    return false;
  }
  return true;
}

for (const view of views) {
  const { element } = view;
  let hovered = -1;
  // Not mouseover, which also fires when a row scrolls under a pointer that is at rest.
  element.addEventListener("mousemove", (event) => {
    const index = view.indexAt(event);
    if (!pick && index !== hovered) light(choiceOf(view, index));
    hovered = index;
  });
  element.addEventListener("mouseleave", () => {
    hovered = -1;
    if (!pick) light(null);
  });
  element.addEventListener("click", (event) => {
    const index = view.indexAt(event);
    if (index >= 0) hold(index === view.picked ? null : choiceOf(view, index));
  });
  element.addEventListener("keydown", (event) => {
    if (!(event.altKey || event.ctrlKey || event.metaKey) && press(view, event)) event.preventDefault();
  });
}

for (const listing of listings) {
  for (const button of listing.counter.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      listing.element.focus();
      listing.step(Number(button.value));
    });
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") hold(null);
});
