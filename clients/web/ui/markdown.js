// Markdown, parsed by marked and drawn as templates. No text ever becomes markup, and nothing is loaded from elsewhere.
// The parser is heavy, so import this only from a part that loads on first use.
import { Lexer, Tokenizer } from "marked";
import { html, nothing } from "../lib/html.js";
import { t } from "../lib/i18n.js";

/** @import { MarkedToken, Token, Tokens } from "marked" */
/**
 * @typedef {object} Hooks
 * @property {(name: string, words: unknown) => unknown} [link] draws `[[name]]`, `[[name|words]]` and `[words](a/relative/name)`
 * @property {(name: string, words: string) => unknown} [picture] draws `![[name]]`, `![[name|words]]` and `![words](a/relative/name)`
 */
/** @typedef {Hooks & { insets: unknown[] }} Context `insets` are the drawn values that stand in the text as numbered slots */

const SLOT = /\ufffc(\d+)\ufffc/;
const WIKI_LINK = /(!?\[\[[^[\]\n\ufffc]+\]\])/;
const QUOTED_LINES = /((?:^> .*\n?)+)/m;
const CALLOUT = /^((?:> ?)+)\[!([\w-]+)\][+-]? *(.*)/gm;
const SAFE_ADDRESS = /^(https?:\/\/|mailto:)/i;
const MARKS = /[*_~`[<\\@>]|:\/\/|www\./g;
// Past these, a paragraph or a text is shown as typed, since parsing it could hold the page.
const MOST_MARKS = 500;
const DEEPEST = 16;

/** Leaves HTML as text, and what people type with no thought of Markdown: `2*3*4`, `~5 m~`, a link before a `»`. */
class TypedText extends Tokenizer {
  html = () => undefined;
  tag = () => undefined;

  /** @param {string} text @param {string} masked */
  emStrong(text, masked, before = "") {
    const endsOperand = text.startsWith("**") ? /\p{N}/u : /[\p{L}\p{N})\]\ufffc]/u;
    return endsOperand.test(before) ? undefined : super.emStrong(text, masked, before);
  }

  /** @param {string} text @param {string} masked */
  del(text, masked, before = "") {
    return text.startsWith("~~") ? super.del(text, masked, before) : undefined;
  }

  /** @param {string} text */
  url(text) {
    const link = super.url(text);
    return link && super.url(link.raw.split(/[«»“”…\ufffc]/)[0]);
  }

  /** Short rows are padded, so a few lines could make millions of cells. @param {string} text */
  table(text) {
    const [whole = "", , rule = ""] = this.rules.block.table.exec(text) ?? [];
    if (rule.split("|").length * whole.split("\n").length > 4 * whole.length + 1) throw new RangeError("too many cells");
    return super.table(text);
  }
}

/** @param {string} text */
const isTooDense = (text) => (text.match(MARKS)?.length ?? 0) > MOST_MARKS;

class BoundedLexer extends Lexer {
  #depth = 0;

  constructor() {
    super({ gfm: true, tokenizer: new TypedText() });
  }

  /** @param {[string, any, boolean?]} args @returns {any} */
  blockTokens(...args) {
    if (++this.#depth > DEEPEST) throw new RangeError("nested too deep");
    const tokens = super.blockTokens(...args);
    this.#depth--;
    return tokens;
  }

  /** @param {string} text @param {Token[]} tokens */
  inlineTokens(text, tokens = []) {
    if (!isTooDense(text)) return super.inlineTokens(text, tokens);
    tokens.push({ type: "text", raw: text, text });
    return tokens;
  }
}

/** The page is drawn again at each change, and the same text is then not parsed again. @type {Map<string, Token[]>} */
const parsed = new Map();
const KEPT_TEXTS = 200;

/** @param {string} text @returns {Token[]} */
function blocksOf(text) {
  let tokens = parsed.get(text);
  try {
    tokens ??= new BoundedLexer().lex(text);
  } catch {
    tokens = [{ type: "paragraph", raw: text, tokens: [{ type: "text", raw: text }] }];
  }
  parsed.set(text, tokens);
  if (parsed.size > KEPT_TEXTS) parsed.delete(parsed.keys().next().value ?? "");
  return tokens;
}

/** Joins texts and drawn values, given by turns, into one text with a slot for each value. @param {unknown[]} pieces @param {unknown[]} insets */
const withSlots = (pieces, insets) => pieces.map((piece, index) => (index % 2 ? `\ufffc${insets.push(piece) - 1}\ufffc` : piece)).join("");

/** @param {string} text */
const withoutSlots = (text) => text.replaceAll("\ufffc", "\ufffd");

/** @param {string} text @param {Context} context */
const filled = (text, { insets }) => text.split(SLOT).map((piece, index) => (index % 2 ? insets[Number(piece)] : piece));

/** @param {Tokens.Link | Tokens.Image} token @param {Context} context */
function linkOrPicture({ type, raw, href, text, tokens }, context) {
  if (SLOT.test(raw)) return filled(raw, context);
  const words = type === "link" ? draw(tokens, context) : text;
  // A picture from elsewhere is a link to it. The title shows where a link really leads.
  if (SAFE_ADDRESS.test(href)) return html`<a href=${href} title=${href} target="_blank" rel="noopener noreferrer">${text ? words : href}</a>`;
  const hook = type === "link" ? context.link : context.picture;
  if (!hook || /^([\w+.-]+:|\/\/)/.test(href)) return raw;
  const name = new URLSearchParams(`name=${href.replace(/[&+]/g, encodeURIComponent)}`).get("name") ?? "";
  return hook(name, /** @type {string} */ (words));
}

/** @param {Tokens.Table} token @param {Context} context */
function table({ header, rows }, context) {
  const head = header.map(({ tokens, align }) => html`<th align=${align ?? nothing}>${draw(tokens, context)}</th>`);
  const body = rows.map((cells) => html`<tr>${cells.map(({ tokens, align }) => html`<td align=${align ?? nothing}>${draw(tokens, context)}</td>`)}</tr>`);
  return html`<div class="wide" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** @param {Token[]} tokens @param {Context} context @returns {unknown[]} */
function draw(tokens, context) {
  return /** @type {MarkedToken[]} */ (tokens).map((token) => {
    const inner = () => draw(("tokens" in token && token.tokens) || [], context);
    switch (token.type) {
      case "text":
        return token.tokens ? inner() : filled(token.raw, context);
      case "escape":
        return /[*_~`[\]#>|-]/.test(token.text) ? token.text : token.raw;
      case "em":
        return html`<em>${inner()}</em>`;
      case "strong":
        return html`<strong>${inner()}</strong>`;
      case "del":
        return html`<del>${inner()}</del>`;
      case "codespan":
        return token.raw.includes("\n") ? html`<pre>${filled(token.raw.replace(/^`+\n?|\n?`+$/g, ""), context)}</pre>` : html`<code>${filled(token.text, context)}</code>`;
      case "link":
      case "image":
        return linkOrPicture(token, context);
      case "br":
        return "\n";
      case "paragraph":
        return html`<p>${inner()}</p>`;
      // The page has its own titles above any text, so a text's headings start at the third level.
      case "heading":
        return token.depth === 1 ? html`<h3>${inner()}</h3>` : token.depth === 2 ? html`<h4>${inner()}</h4>` : html`<h5>${inner()}</h5>`;
      case "blockquote":
        return html`<blockquote>${inner()}</blockquote>`;
      case "list":
        return token.ordered ? html`<ol start=${token.start}>${draw(token.items, context)}</ol>` : html`<ul>${draw(token.items, context)}</ul>`;
      case "list_item":
        return html`<li>${inner()}</li>`;
      case "checkbox":
        return token.checked ? "☑ " : "☐ ";
      case "table":
        return table(token, context);
      case "code":
        return html`<pre>${filled(token.text, context)}</pre>`;
      case "hr":
        return html`<hr />`;
      case "space":
        return nothing;
      default:
        return filled(token.raw, context);
    }
  });
}

/**
 * A message: emphasis, code, links and quoted lines. Dashes, numbers and `#` at the start of a line stay as typed.
 * @param {unknown[]} pieces texts and, between them, values to draw in place, such as rolls
 */
export function lightMarkdown(pieces) {
  /** @type {Context} */
  const context = { insets: [] };
  const text = withSlots(pieces.map((piece, index) => (index % 2 ? piece : withoutSlots(String(piece)))), context.insets);
  if (isTooDense(text)) return pieces;
  /** @param {string} lines */
  const inline = (lines) => draw(new BoundedLexer().inlineTokens(lines), context);
  return text.split(QUOTED_LINES).map((lines, index) => (index % 2 ? html`<blockquote>${inline(lines.replace(/^> |\n$/gm, ""))}</blockquote>` : inline(lines)));
}

/** @param {Token[]} tokens @returns {string} */
const wordsOf = (tokens) => tokens.map((/** @type {any} */ token) => (token.tokens ? wordsOf(token.tokens) : token.type === "codespan" ? token.text : token.raw)).join("");

/** A message without its marks, for an excerpt that can hold no link or block. @param {string} text */
export const plainText = (text) => wordsOf(new BoundedLexer().inlineTokens(text.replace(/^> /gm, "")));

/** @param {string} typed @param {Hooks} hooks */
function wikiLink(typed, { link, picture }) {
  const [name, words] = typed.replace(/^!?\[\[|\]\]$/g, "").split(/\\?\|/).map((part) => part.trim());
  return (typed.startsWith("!") ? picture?.(name, words ?? "") : link?.(name, words || name)) ?? (words || name);
}

/** @param {string} text with slots @param {Context} context */
function blocks(text, context) {
  // Obsidian's `> [!note] Title` is a quote under that title, or else under its kind.
  const titled = text.replace(CALLOUT, (_, marks, kind, title) => `${marks}**${title.trim() || kind}**`);
  const pieces = titled.split(WIKI_LINK).map((piece, index) => (index % 2 ? wikiLink(piece, context) : piece));
  return blocksOf(withSlots(pieces, context.insets));
}

/** @param {string} text @param {Context} context */
function gmPassage(text, context) {
  const tokens = /** @type {MarkedToken[]} */ (blocks(text.trim(), context));
  const [first] = tokens;
  const isInline = !text.includes("\n") && first?.type === "paragraph";
  return html`<span class="gm-passage ${isInline ? "" : "block"}"><small>${t("page.gm_passage")}</small> ${draw(isInline ? first.tokens : tokens, context)}</span>`;
}

/**
 * A long text, with headings, lists, quotes and tables. A single line break is kept. Each `%%` opens or closes a passage
 * for the GM, wherever it stands, and one that is left open runs to the end. This only marks them: the server withholds them.
 * @param {string} text @param {Hooks} hooks
 */
export function markdown(text, hooks = {}) {
  /** @type {Context} */
  const context = { ...hooks, insets: [] };
  const pieces = withoutSlots(text).split("%%").map((piece, index) => (index % 2 ? gmPassage(piece, context) : piece));
  return html`<div class="markdown" dir="auto">${draw(blocks(withSlots(pieces, context.insets), context), context)}</div>`;
}
