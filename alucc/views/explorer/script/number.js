// The field for a number: each line's value, the state of each pair, and the verdict.

const MARKS = { held: "✓", broken: "✗", open: "" };
// The verdict names all the pairs of a MONAD, and counts the rest.
const FAILURES_NAMED = 7;
// A longer constraint is named by its line.
const LONGEST_QUOTE = 50;
const field = /** @type {HTMLInputElement | null} */ (document.getElementById("number"));

/** @param {string[]} phrases */
function listed(phrases) {
  const unnamed = phrases.length - FAILURES_NAMED;
  return phrases.slice(0, FAILURES_NAMED).join(", ") + (unnamed > 0 ? ` and ${unnamed} more` : "");
}

/** The verdict's class and its text.
 * @param {Program} program @param {bigint[]} digits @param {ReturnType<run>} outcome
 * @returns {[keyof MARKS, string]} */
function judged(program, digits, { registers, fault, limit }) {
  const { length, register, value, required } = program;
  const [low, high] = program.digits;
  const outside = digits.flatMap((digit, at) =>
    digit < low || digit > high ? [`d${at + 1} = ${digit} is outside ${low}..${high}`] : [],
  );
  const broken = required.flatMap(([text, note]) =>
    stateOf(program, text, digits) === "broken" ? [text.length > LONGEST_QUOTE ? `the constraint from ${note}` : text] : [],
  );
  const failures = [listed(outside), broken.length && `it needs ${listed(broken)}`, fault].filter(Boolean);
  const isWhole = digits.length === length;
  if (isWhole && !fault && !limit && registers[register] !== BigInt(value)) {
    failures.push(`${register} ends as ${registers[register]}, not ${value}`);
  }
  if (failures.length) return ["broken", `${isWhole ? "Not valid" : "It cannot be completed"}: ${failures.join("; ")}.`];
  if (limit) return ["open", `Unknown: ${limit}.`];
  if (isWhole) return ["held", `Valid: it ends with ${register} == ${value}.`];
  return ["open", `${digits.length} of ${counted(length, "digit")}: nothing has failed yet.`];
}

/** @param {Program} program @param {bigint[]} digits */
function markFigures(program, digits) {
  for (const figure of figures.element.querySelectorAll("[data-condition]")) {
    const condition = figure.getAttribute("data-condition") ?? "";
    const state = stateOf(program, condition, digits);
    figure.setAttribute("data-state", state);
    figure.setAttribute("aria-label", state === "open" ? condition : `${condition}, ${state}`);
    figure.querySelector(".mark")?.replaceChildren(MARKS[state]);
  }
  figures.element.querySelectorAll("[data-action]").forEach((label, at) => {
    label.textContent = at < digits.length ? `= ${digits[at]}` : label.getAttribute("data-action");
  });
}

function showNumber() {
  const { program } = data;
  if (!program || !field) return;
  const text = field.value.replace(/\s/g, "");
  const tooLong = `The program reads ${counted(program.length, "digit")}, but this has ${text.length}.`;
  let complaint = text.length > program.length ? tooLong : "";
  if (/\D/.test(text)) complaint = "Type only the digits 0 to 9.";
  const digits = complaint ? [] : [...text].map(BigInt);
  // A program that reads no digits is run on the empty field.
  const outcome = !complaint && (text || !program.length) ? run(program, digits) : null;
  const [state, words] = outcome ? judged(program, digits, outcome) : /** @type {const} */ (["open", complaint]);
  field.setAttribute("aria-invalid", String(Boolean(complaint)));
  byId("verdict").dataset.state = state;
  say(byId("verdict"), `${MARKS[state]} ${words}`.trim());
  markFigures(program, digits);
  document.body.classList.toggle("valued", Boolean(outcome));
  source.noteAt = (index) => {
    if (!outcome) return source.rows[index].note;
    return index + 1 === outcome.stoppedAt ? "faults" : outcome.values.get(index + 1)?.join(" = ");
  };
  source.draw();
  light(pick);
}

field?.addEventListener("input", showNumber);
