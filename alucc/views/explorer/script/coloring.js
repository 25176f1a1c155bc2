// Colors for the listings. They only have to look right: the grammars decide what is valid.

const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/;
const NUMBER = /(?<![\w%])-?\d\w*/;

/** Each key is a class of the style sheet.
 * @param {Record<string, RegExp>} kinds */
function lexer(kinds) {
  const groups = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern.source})`);
  return new RegExp(groups.join("|"), "g");
}

const LEXERS = {
  alu: lexer({ comment: /(?:#|\/\/|[;|:]).*/, keyword: /\b[A-Za-z]{3}\b/, number: NUMBER }),
  ca: lexer({
    string: STRING,
    comment: /#.*/,
    keyword: /->|\[.*?\]|\b(?:state|color|phase|until still|edges|neighborhood|if|count|and|or|not|in)\b/,
    number: NUMBER,
  }),
  graph: lexer({ name: /%\d+/, keyword: /(?<== )(?:check )?[a-z]+|^output/, number: NUMBER }),
  python: lexer({
    string: STRING,
    comment: /#.*/,
    name: /(?<=\b(?:def|class) )\w+/,
    keyword: /\b(?:and|as|break|class|continue|def|elif|else|except|finally|for|from|if|import|in|is|lambda|not|or|raise|return|try|while|with|yield|None|True|False)\b/,
    number: NUMBER,
  }),
};

/** @param {string} text @param {RegExp} tokens */
function colored(text, tokens) {
  /** @type {(HTMLElement | string)[]} */
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(tokens)) {
    const [kind] = Object.entries(match.groups ?? {}).find(([, found]) => found) ?? [""];
    parts.push(text.slice(end, match.index), make("span", kind, match[0]));
    end = (match.index ?? 0) + match[0].length;
  }
  return [...parts, text.slice(end)];
}

/** @returns {Row[]} */
function pythonRows() {
  let isOpen = false;
  const rows = data.python.flatMap(([texts, lines, nodes]) => texts.map((text) => ({ text, lines, nodes })));
  return rows.map(({ text, lines, nodes }) => {
    const quotes = text.trimStart().startsWith("#") ? 0 : text.split('"""').length - 1;
    const kind = isOpen || quotes ? "docstring" : "";
    isOpen = isOpen !== (quotes % 2 === 1);
    return { text, lines, kind, nodes: nodes.length ? nodes : undefined };
  });
}
