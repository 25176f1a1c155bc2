// The graph after the chosen pass, with what that pass removed, rewrote and added.

const ALL_PASSES = "all passes";
const menu = /** @type {HTMLSelectElement} */ (byId("pass"));
menu.append(...[...data.stages.map(({ name }) => name), ALL_PASSES].map((name) => new Option(name)));

/** What a row defines: a node's label, or an output.
 * @param {Row} row */
function labelOf({ text }) {
  return text.slice(0, text.indexOf(" = "));
}

/** A node keeps the label of the first that it succeeds, so that passes can be compared.
 * @param {number} number */
function labelsAfter(number) {
  /** @type {number[]} */
  let labels = [];
  let used = 0;
  for (const { kinds, successors } of data.stages.slice(0, number + 1)) {
    const kept = new Array(kinds.length).fill(0);
    successors.forEach((node, old) => node < 0 || (kept[node] ||= labels[old]));
    labels = kinds.map((kind, node) => (data.kinds[kind][0] === "constant" ? 0 : kept[node] || ++used));
  }
  return labels;
}

/** A row for each node but constants, then one for each output.
 * @param {number} number @returns {Row[]} */
function graphRows(number) {
  const { kinds, operands, lines, inherited, outputs } = data.stages[number];
  const labels = labelsAfter(number);
  /** @param {number} node */
  const name = (node) => (labels[node] ? `%${labels[node]}` : data.kinds[kinds[node]][2]);
  /** @param {number} node */
  const links = (node) => ({
    lines: labels[node] ? [...new Set([lines[node], ...(inherited[node] ?? [])])].filter(Boolean) : [],
    nodes: number === data.stages.length - 1 ? [node] : undefined,
  });
  let read = 0;
  const rows = kinds.flatMap((kind, node) => {
    const [operation, arity, value, range] = data.kinds[kind];
    const words = [...operands.slice(read, (read += arity)).map(name), value].filter(Boolean);
    const note = [lines[node] && `line ${lines[node]}`, range && `in ${range}`].filter(Boolean).join(", ");
    return labels[node] ? [{ text: `${name(node)} = ${operation} ${words.join(", ")}`, note, ...links(node) }] : [];
  });
  return [...rows, ...outputs.map(([output, node]) => ({ text: `output ${output} = ${name(node)}`, ...links(node) }))];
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

/** @param {Stage} stage @param {Row[]} before @param {Row[]} after @param {Row[]} rows */
function changesOf({ fired }, before, after, rows) {
  const counts = ["removed", "rewritten", "added"].flatMap((kind) => {
    const count = rows.filter((row) => row.kind === kind).length;
    return count ? [`${count.toLocaleString("en")} ${kind}`] : [];
  });
  if (!counts.length) return after.some((row, at) => row.text !== before[at].text) ? "It only moved rows." : "no change";
  const rules = fired.map(([rule, times]) => `${rule} ×${times}`).join(", ");
  return `${counted(before.length, "row")} → ${after.length.toLocaleString("en")}: ${counts.join(", ")}.${rules && ` Rules: ${rules}.`}`;
}

function showPass() {
  const number = Math.min(menu.selectedIndex, data.stages.length - 1);
  const before = number > 0 && menu.value !== ALL_PASSES ? graphRows(number - 1) : null;
  const after = graphRows(number);
  const rows = before ? compared(before, after) : after;
  byId("changes").textContent = before ? changesOf(data.stages[number], before, after, rows) : counted(rows.length, "row");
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
