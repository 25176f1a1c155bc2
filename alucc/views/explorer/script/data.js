"use strict";
// What the compiler sends, and the few helpers that every piece uses.

/**
 * @typedef {object} Stage The graph after a pass.
 * @property {string} name
 * @property {[string, number][]} fired Each rule, and how often it applied.
 * @property {number[]} kinds For each node, an index into the kinds of all stages.
 * @property {number[]} operands Those of each node in turn.
 * @property {number[]} lines Each node's own source line, or 0.
 * @property {Record<number, number[]>} inherited By node, the other lines that it stands for.
 * @property {number[]} successors What each node of the stage before became, or -1.
 * @property {[string, number][]} outputs
 *
 * @typedef {string | [string, ...any[]]} Formula A leaf, or an operation and its formulas.
 *
 * @typedef {object} Program
 * @property {Record<string, string>} instructions By line.
 * @property {number} length
 * @property {[number, number]} digits The lowest and the highest that are allowed.
 * @property {string} register
 * @property {string} value What a valid number leaves in that register.
 * @property {number} maxBits
 * @property {[string, string][]} required Each constraint, and where it comes from.
 * @property {Record<string, Formula>} formulas For those, and for the pairs.
 * @property {string} number What the field starts with.
 *
 * @typedef {object} Data
 * @property {"alu" | "ca"} language
 * @property {string[]} source
 * @property {Record<number, [string, string, boolean]>} losses By line: the pass, its reason,
 *   and whether another line does its work.
 * @property {[string, number, string, string][]} kinds Operation, arity, value and range.
 * @property {Stage[]} stages
 * @property {[string[], number[], number[]][]} python Runs of lines, with their source lines and nodes.
 * @property {Program} [program]
 *
 * @typedef {object} Row One thing that can be picked.
 * @property {string} text
 * @property {number[]} lines The source lines that it stands for.
 * @property {number[]} [nodes] Its nodes in the last graph, which link more closely.
 * @property {string} [note]
 * @property {string} [kind] A class of the style sheet.
 */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Fills an element with text in which each "line 37" is a link.
 * @param {HTMLElement} element @param {string} text */
function say(element, text) {
  /** @param {string} words */
  const link = (words) => Object.assign(make("a", "", words), { href: `#${words.replace(" ", "-")}` });
  element.replaceChildren(...text.split(/(line \d+)/).map((part, at) => (at % 2 ? link(part) : part)));
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
