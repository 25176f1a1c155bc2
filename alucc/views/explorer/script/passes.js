// The graph after the chosen pass, with what that pass removed, rewrote and added.

const ALL_PASSES = "all passes";
const menu = /** @type {HTMLSelectElement} */ (byId("pass"));
menu.append(...[...data.stages.map(({ name }) => name), ALL_PASSES].map((name) => new Option(name)));

/** What a row defines: a node's label, or an output.
 * @param {Row} row */
function labelOf({ text }) {
  return text.slice(0, text.indexOf(" = "));
}

/** @param {number} number @returns {Row[]} */
function graphRows(number) {
  return data.stages[number].rows.map((at) => {
    const [text, range, own, ...inherited] = data.rows[at];
    const lines = [...new Set([own, ...inherited])].filter(Boolean);
    const note = [own && `line ${own}`, range && `in ${range}`].filter(Boolean).join(", ");
    const nodes = number === data.stages.length - 1 ? text.match(/%\d+/) : null;
    return { text, note: text[0] === "%" ? note : "", lines, nodes: nodes ? [nodes[0]] : undefined };
  });
}

/** The new rows, with each old one that is gone or was rewritten in its place.
 * @param {Row[]} before @param {Row[]} after @returns {Row[]} */
function compared(before, after) {
  const places = new Map(before.map((row, at) => [labelOf(row), at]));
  const labels = new Set(after.map(labelOf));
  /** @param {number} start */
  const removedFrom = (start) => {
    let end = start;
    while (end < before.length && !labels.has(labelOf(before[end]))) end++;
    return before.slice(start, end).map((row) => ({ ...row, kind: "removed" }));
  };
  const rows = after.flatMap((row) => {
    const at = places.get(labelOf(row));
    if (at === undefined) return [{ ...row, kind: "added" }];
    const isSame = before[at].text === row.text && before[at].note === row.note;
    const versions = isSame ? [row] : [{ ...before[at], kind: "former" }, { ...row, kind: "rewritten" }];
    return [...versions, ...removedFrom(at + 1)];
  });
  return [...removedFrom(0), ...rows];
}

/** @param {number} number @param {Row[]} rows */
function changesOf(number, rows) {
  const { rows: now, fired } = data.stages[number];
  const old = data.stages[number - 1].rows;
  const hasMoved = now.some((row, at) => data.rows[row][0] !== data.rows[old[at]]?.[0]);
  const counts = ["removed", "rewritten", "added"].flatMap((kind) => {
    const count = rows.filter((row) => row.kind === kind).length;
    return count ? [`${count.toLocaleString("en")} ${kind}`] : [];
  });
  if (!counts.length) return hasMoved ? "It only moved rows." : "no change";
  const rules = fired.map(([rule, times]) => `${rule} ×${times}`).join(", ");
  return `${counted(old.length, "row")} → ${now.length.toLocaleString("en")}: ${counts.join(", ")}.${rules && ` Rules: ${rules}.`}`;
}

function showPass() {
  const number = Math.min(menu.selectedIndex, data.stages.length - 1);
  const isStep = number > 0 && menu.value !== ALL_PASSES;
  const rows = isStep ? compared(graphRows(number - 1), graphRows(number)) : graphRows(number);
  const start = number ? `, from ${data.stages[0].rows.length.toLocaleString("en")} after lowering` : "";
  byId("changes").textContent = isStep ? changesOf(number, rows) : `${counted(rows.length, "row")}${start}.`;
  /** @param {(row: Row) => number} width */
  const widest = (width) => rows.reduce((most, row) => Math.max(most, width(row)), 0);
  graph.element.style.setProperty("--code", `${widest((row) => (row.note ? row.text.length : 0))}ch`);
  graph.element.style.setProperty("--note", `${widest((row) => row.note?.length ?? 0)}ch`);
  graph.lit = [];
  graph.show(rows);
  graph.follow();
  if (pick?.view === graph) {
    const label = labelOf(pick.row);
    pick.index = rows.findIndex((row) => row.kind !== "former" && labelOf(row) === label);
  }
  light(pick);
  graph.visit(graph.closest(pick?.row.lines ?? []) ?? Math.max(0, rows.findIndex((row) => row.kind)));
}

menu.addEventListener("change", showPass);
