// Runs an ALU program and its constraints exactly. Tests hold this to the interpreter.

/** Throws the reason for a fault.
 * @param {string} opcode @param {bigint} a @param {bigint} b */
function calculate(opcode, a, b) {
  if (opcode === "div" && b === 0n) throw "division by zero";
  if (opcode === "mod" && a < 0n) throw "mod of a negative number";
  if (opcode === "mod" && b <= 0n) throw "mod by a number that is not positive";
  switch (opcode) {
    case "add": return a + b;
    case "mul": return a * b;
    case "div": return a / b;
    case "mod": return a % b;
    case "eql": return BigInt(a === b);
    case "neq": return BigInt(a !== b);
    default: return b;
  }
}

/** Goes as far as the digits reach. `values` has each line's register and value.
 * @param {Program} program @param {bigint[]} digits */
function run(program, digits) {
  /** @type {Record<string, bigint>} */
  const registers = { w: 0n, x: 0n, y: 0n, z: 0n };
  /** @type {Map<number, [string, bigint]>} */
  const values = new Map();
  const outcome = { registers, values, fault: "", limit: "", stoppedAt: 0 };
  const tooLarge = 1n << BigInt(program.maxBits);
  const tooSmall = -tooLarge;
  let read = 0;
  for (const [line, text] of Object.entries(program.instructions)) {
    const [opcode, target, operand] = text.split(" ");
    if (opcode === "inp" && read === digits.length) break;
    const b = opcode === "inp" ? digits[read++] : (registers[operand] ?? BigInt(operand));
    try {
      registers[target] = calculate(opcode, registers[target], b);
    } catch (reason) {
      return { ...outcome, fault: `${text} at line ${line} faults: ${reason}`, stoppedAt: Number(line) };
    }
    if (registers[target] >= tooLarge || registers[target] <= tooSmall) {
      return { ...outcome, limit: `at line ${line}, ${target} passes the limit of ${counted(program.maxBits, "bit")}` };
    }
    values.set(Number(line), [target, registers[target]]);
  }
  return outcome;
}

/** @param {bigint} a @param {bigint} b */
const floorMod = (a, b) => ((a % b) + b) % b;

/** Python's operators and functions, by the names that its syntax tree gives them.
 * @type {Record<string, (...operands: any[]) => any>} */
const OPERATIONS = {
  Add: (a, b) => a + b, Sub: (a, b) => a - b, Mult: (a, b) => a * b, Pow: (a, b) => a ** b,
  Mod: floorMod, FloorDiv: (a, b) => (a - floorMod(a, b)) / b, USub: (a) => -a, Not: (a) => !a,
  Eq: (a, b) => a === b, NotEq: (a, b) => a !== b, In: (a, b) => b.includes(a), NotIn: (a, b) => !b.includes(a),
  Lt: (a, b) => a < b, LtE: (a, b) => a <= b, Gt: (a, b) => a > b, GtE: (a, b) => a >= b,
  Tuple: (...items) => items, Item: (table, at) => table[at],
  // `/` stands only inside `int`, where it truncates as BigInt does.
  abs: (a) => (a < 0n ? -a : a), int: (a) => a, Div: (a, b) => a / b,
  sum: (items) => items.reduce(OPERATIONS.Add, 0n),
  min: (...items) => items.flat().reduce((a, b) => (b < a ? b : a)),
  max: (...items) => items.flat().reduce((a, b) => (b > a ? b : a)),
};

/** Throws RangeError where it needs a later digit, or divides by zero.
 * @param {Formula} formula @param {bigint[]} digits @returns {any} */
function evaluate(formula, digits) {
  if (typeof formula === "string") {
    const value = formula[0] === "d" ? digits[Number(formula.slice(1)) - 1] : BigInt(formula);
    if (value === undefined) throw new RangeError(`${formula} is not typed yet`);
    return value;
  }
  const [name, ...operands] = formula;
  /** @param {Formula} operand */
  const valueOf = (operand) => evaluate(operand, digits);
  if (name === "If") return valueOf(operands[valueOf(operands[0]) ? 1 : 2]);
  if (name === "And") return operands.reduce((value, operand) => value && valueOf(operand), 1n);
  if (name === "Or") return operands.reduce((value, operand) => value || valueOf(operand), 0n);
  const result = OPERATIONS[name](...operands.map(valueOf));
  if (result === undefined) throw new RangeError("the table has no such item");
  return typeof result === "boolean" ? BigInt(result) : result;
}

/** Constraints say nothing of digits that are not allowed.
 * @param {Program} program @param {string} constraint @param {bigint[]} digits
 * @returns {"held" | "broken" | "open"} */
function stateOf({ formulas, digits: [low, high] }, constraint, digits) {
  const end = digits.findIndex((digit) => digit < low || digit > high);
  try {
    return evaluate(formulas[constraint], end < 0 ? digits : digits.slice(0, end)) ? "held" : "broken";
  } catch (error) {
    if (error instanceof RangeError) return "open";
    throw error;
  }
}
