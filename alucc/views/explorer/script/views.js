// The places that show rows: the three listings, and the figures above them.

// As in the style sheet, in pixels.
const ROW_HEIGHT = 19;
// A longer listing keeps only this many rows in the document, around those in view.
const ROWS_DRAWN = 1000;

/** One stop for the Tab key, with a cursor that the arrow keys move. */
class View {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.tabIndex = 0;
    /** @type {Row[]} */
    this.rows = [];
    /** The rows that are in the document, by index.
     * @type {Map<number, Element>} */
    this.drawn = new Map();
    /** @type {number[]} */
    this.lit = [];
    this.picked = -1;
    this.cursor = 0;
  }

  /** @param {number} index @param {Element} element */
  adopt(index, element) {
    element.id = `${this.element.id}-${index + 1}`;
    element.setAttribute("role", "option");
    this.drawn.set(index, element);
  }

  /** The index of the row that an event happened in, or -1.
   * @param {Event} event */
  indexAt(event) {
    const row = /** @type {Element} */ (event.target).closest("[role=option]");
    return row && this.element.contains(row) ? Number(row.id.split("-")[1]) - 1 : -1;
  }

  paint() {
    const lit = new Set(this.lit);
    for (const [index, element] of this.drawn) {
      element.classList.toggle("lit", lit.has(index));
      element.classList.toggle("cursor", index === this.cursor);
      if (index === this.picked) element.setAttribute("aria-selected", "true");
      else element.removeAttribute("aria-selected");
    }
    this.element.setAttribute("aria-activedescendant", `${this.element.id}-${this.cursor + 1}`);
  }

  /** The lit row whose lines are most like these, and so says the most about them.
   * @param {number[]} lines */
  closest(lines) {
    const wanted = new Set(lines);
    const likeness = this.lit.map((index) => {
      const own = this.rows[index].lines;
      return own.filter((line) => wanted.has(line)).length / (own.length + wanted.size || 1);
    });
    return this.lit[likeness.indexOf(likeness.reduce((a, b) => Math.max(a, b), 0))];
  }

  /** Moves the cursor. Each kind of view also scrolls to it.
   * @param {number} index */
  visit(index) {
    this.cursor = index;
    this.paint();
  }
}

class Figures extends View {
  /** @param {HTMLElement} element */
  constructor(element) {
    super(element);
    element.querySelectorAll("[data-lines]").forEach((figure, index) => {
      const lines = (figure.getAttribute("data-lines") ?? "").split(" ").map(Number);
      const text = figure.getAttribute("data-condition") ?? "";
      this.rows.push({ text, lines });
      this.adopt(index, figure);
    });
    element.hidden = !this.rows.length;
  }

  /** @param {number} index */
  visit(index) {
    super.visit(index);
    // Not scrollIntoView, which would scroll the header too.
    const box = this.drawn.get(index)?.getBoundingClientRect();
    const frame = this.element.getBoundingClientRect();
    if (!box) return;
    // An arc may be wider than the window, and then its pop is the end to show.
    if (box.left < frame.left || box.right > frame.right) {
      this.element.scrollLeft += box.right - (frame.left + 3 * frame.right) / 4;
    }
    if (box.top < frame.top || box.bottom > frame.bottom) this.element.scrollTop += box.top - frame.top;
  }
}

class Listing extends View {
  /** @param {HTMLElement} element @param {RegExp} tokens @param {Row[]} rows */
  constructor(element, tokens, rows) {
    super(element);
    this.tokens = tokens;
    /** Asked only of the rows that are drawn.
     * @param {number} index */
    this.noteAt = (index) => this.rows[index].note;
    this.first = 0;
    this.counter = /** @type {HTMLElement} */ (element.parentElement?.querySelector(".counterparts"));
    this.show(rows);
    element.addEventListener("scroll", () => this.follow());
    new ResizeObserver(() => this.follow()).observe(element);
  }

  /** @param {Row[]} rows */
  show(rows) {
    this.rows = rows;
    this.cursor = Math.min(this.cursor, rows.length - 1);
    this.draw();
  }

  /** The first row that is wholly in view, and the first after it that is not. */
  span() {
    const { scrollTop, clientHeight } = this.element;
    return [Math.ceil((scrollTop - 1) / ROW_HEIGHT), Math.floor((scrollTop + clientHeight + 1) / ROW_HEIGHT)];
  }

  bestFirst() {
    return Math.max(0, Math.min(this.span()[0] - ROWS_DRAWN / 2, this.rows.length - ROWS_DRAWN));
  }

  draw() {
    this.first = this.bestFirst();
    this.drawn.clear();
    this.rows.slice(this.first, this.first + ROWS_DRAWN).forEach(({ text, kind }, offset) => {
      const note = this.noteAt(this.first + offset);
      const parts = kind === "docstring" ? [text] : colored(text, this.tokens);
      // A note goes ahead of the user's comment, which would push it out of view.
      const comment = note ? parts.findIndex((part) => typeof part !== "string" && part.className === "comment") : -1;
      const rest = comment < 0 ? [] : parts.splice(comment);
      const row = make("li", kind ?? "", make("code", "", ...parts));
      if (note) row.append(make("span", "note", note), ...rest);
      row.dataset.number = String(this.first + offset + 1);
      this.adopt(this.first + offset, row);
    });
    const list = make("ol", "", ...this.drawn.values());
    list.setAttribute("role", "presentation");
    list.style.height = `${this.rows.length * ROW_HEIGHT}px`;
    list.style.paddingTop = `${this.first * ROW_HEIGHT}px`;
    list.style.setProperty("--gutter", `${String(this.rows.length).length}ch`);
    this.element.replaceChildren(list);
    this.paint();
  }

  follow() {
    if (Math.abs(this.bestFirst() - this.first) > ROWS_DRAWN / 4) this.draw();
    else if (this.span()[0] < this.first || this.span()[1] >= this.first + ROWS_DRAWN) this.draw();
    this.count();
  }

  outOfView() {
    const [top, bottom] = this.span();
    return this.lit.filter((index) => index < top || index >= bottom);
  }

  count() {
    const away = this.outOfView().length;
    this.counter.hidden = !away;
    this.counter.children[0].textContent = `${away.toLocaleString("en")} out of view`;
  }

  paint() {
    super.paint();
    this.count();
  }

  /** @param {number} index */
  visit(index) {
    const [top, bottom] = this.span();
    // The pick creeps past an edge. A counterpart leaves room for those that follow it.
    const isPick = index === this.picked;
    if (isPick && index === top - 1) this.element.scrollTop = index * ROW_HEIGHT;
    else if (isPick && index === bottom) this.element.scrollTop = (index + 1) * ROW_HEIGHT - this.element.clientHeight;
    else if (index < top || index >= (isPick ? bottom : bottom - (bottom - top) / 5)) {
      this.element.scrollTop = (index - Math.floor((bottom - top) / 3)) * ROW_HEIGHT;
    }
    this.follow();
    super.visit(index);
  }

  /** Goes round the counterparts, and skips those in view while others are not.
   * @param {number} direction */
  step(direction) {
    const away = this.outOfView();
    const stops = away.length ? away : [...this.lit];
    if (direction < 0) stops.reverse();
    if (stops.length) this.visit(stops.find((index) => (index - this.cursor) * direction > 0) ?? stops[0]);
  }
}

const sourceRows = data.source.map((text, index) => {
  const [pass, , isMerged] = data.losses[index + 1] ?? [];
  const note = pass && (isMerged ? "merged" : "optimized away");
  return { text, lines: [index + 1], note, kind: pass && !isMerged ? "gone" : "" };
});
const figures = new Figures(byId("figures"));
const source = new Listing(byId("source"), LEXERS[data.language], sourceRows);
const graph = new Listing(byId("graph"), LEXERS.graph, []);
const python = new Listing(byId("python"), LEXERS.python, pythonRows());
const listings = [source, graph, python];
const views = [figures, ...listings];
