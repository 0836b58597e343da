// The controls that edit one value of a definition.
import { html, live, nothing, when } from "../../lib/html.js";
import { find, t } from "../../lib/i18n.js";
import { argumentsOf, drawFields, tick } from "../../ui/fields.js";
import { put } from "./draft.js";
import { isNamed, isPart, kindOf, partsIn, valueAt } from "./parts.js";

/** @import { Field, Values } from "../../types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Key, Path, Place } from "./parts.js" */
/** @typedef {{ draft: Draft, path: Path, key: Key, place: Place, label: string, value: any, set: (value: unknown) => void, isWrong: boolean }} Control */
/** @typedef {Event & { target: HTMLInputElement }} Edit */

const SIGNS = ["+", "−", "×", "÷", "(", ")", "≥", "≤", "=", ">", "<"];

/** The formula that last had the focus. The names that it can use are listed under it. */
let writing = "";

/** @param {Path} path */
export const idOf = (path) => `builder-${path.join("-")}`;

/** @param {any} value */
const asText = (value) => (typeof value === "boolean" ? String(Number(value)) : typeof value === "object" ? "" : String(value ?? ""));

/** @param {Control} control @param {unknown} input */
const labelled = ({ path, label }, input) => html`<label for=${idOf(path)}>${label}</label>${input}`;

/** @param {Control} control @param {{ list?: string, focus?: () => void }} more */
const box = ({ path, key, value, set, isWrong }, { list, focus } = {}) => html`
  <input
    id=${idOf(path)}
    dir="auto"
    autocomplete="off"
    autocapitalize=${focus ? "off" : nothing}
    spellcheck=${!focus}
    list=${list ?? nothing}
    placeholder=${key.example ?? nothing}
    aria-invalid=${isWrong}
    .value=${live(asText(value))}
    @input=${(/** @type {Edit} */ { target }) => set(target.value)}
    @focus=${focus}
  />
`;

/** @param {Control} control @param {string} text @param {(text: string) => void} set */
const area = ({ path, isWrong }, text, set) =>
  html`<textarea id=${idOf(path)} dir="auto" rows="2" aria-invalid=${isWrong} .value=${live(text)} @input=${(/** @type {Edit} */ { target }) => set(target.value)}></textarea>`;

/** @param {Control} control @param {string[][]} options each a value and its words @param {string} chosen */
const menu = ({ path, set, isWrong }, options, chosen) => html`
  <select id=${idOf(path)} aria-invalid=${isWrong} @change=${(/** @type {Edit} */ { target }) => set(target.value)}>
    ${[...options, ...(options.some(([each]) => each === chosen) ? [] : [[chosen, chosen]])].map(
      ([each, words]) => html`<option value=${each} .selected=${live(each === chosen)}>${words}</option>`,
    )}
  </select>
`;

/** The names that a formula can use, the nearest first. @param {Control} control @returns {string[]} */
function namesFor({ path, place: { game, roll, move, part } }) {
  const stage = String(path[2]);
  const isAfterDice = ["values", "total", "outcomes", "flags", "moves", "effects"].includes(stage);
  const own = [
    ...(["reroll", "set_aside"].includes(String(path[4])) && stage === "moves" ? [{ name: "face" }] : []),
    ...(isAfterDice && stage !== "total" ? [{ name: "total" }] : []),
    ...partsIn(isAfterDice && roll.dice, !["ask", "when"].includes(stage) && roll.ask, move.ask, (isAfterDice || stage === "dice") && roll.values),
    ...(["moves", "effects"].includes(stage) ? partsIn(roll.outcomes, roll.flags, roll.moves) : []),
  ];
  const shared = partsIn(game.sheet, game.group, game.conditions, game.tables).filter((each) => kindOf(each) !== "text");
  return [...new Set([...own, ...shared].filter((each) => each !== part && each.name).map(({ name }) => String(name)))];
}

/** A box, and under it buttons that write names and signs where the cursor is. @param {Control} control */
function formulaBox(control) {
  const id = idOf(control.path);
  /** @param {string} word */
  function write(word) {
    const input = /** @type {HTMLInputElement} */ (document.getElementById(id));
    const [start, end] = [input.selectionStart ?? 0, input.selectionEnd ?? 0];
    input.setRangeText(`${/[^\s(]$/.test(input.value.slice(0, start)) && word !== ")" ? " " : ""}${word}`, start, end, "end");
    input.focus();
    control.set(input.value);
  }
  /** @param {string[]} words */
  const buttons = (words) => html`<div class="chips">${words.map((word) => html`<button type="button" tabindex="-1" data-repeats @click=${() => write(word)}>${word}</button>`)}</div>`;
  const readings = partsIn(control.place.roll.dice).length && !["dice", "ask", "cost", "when"].includes(String(control.path[2])) ? t("builder.readings").split("|") : [];
  const help = () => html`
    <div class="vocabulary" @mousedown=${(/** @type {Event} */ event) => event.preventDefault()}>
      ${buttons(namesFor(control))}${buttons([...SIGNS, ...t("builder.keywords").split("|"), ...readings])}
    </div>
  `;
  return html`${box(control, { focus: () => ((writing = id), control.draft.table.changed()) })}${when(writing === id, help)}`;
}

/** @param {Control} control */
function keywords({ path, key }) {
  return (key.values ?? []).map((each) => [each, t(`builder.${path.at(-1)}.${each || "none"}`)]);
}

/** @param {Control} control */
function reference(control) {
  const parts = (control.key.among?.(control.place) ?? []).filter(({ name }) => name);
  const chosen = parts.find((each) => isNamed(each, control.value))?.name ?? asText(control.value);
  return labelled(control, menu(control, [...(control.key.values ? keywords(control) : [["", "—"]]), ...parts.map(({ name }) => [name, name])], chosen));
}

/** An example's values, in the form that a player would fill in. @param {Control} control */
function sheet({ draft, path, value }) {
  /** @type {Field[]} */
  const fields = draft.tried?.fields ?? [];
  /** @param {string} id @param {unknown} typed */
  const set = (id, typed) =>
    draft.edit((game) => {
      // Values are kept by id, so the sheet takes its ids now. Renaming a field then keeps its examples.
      keepIds(game.sheet, draft.tried?.definition.sheet);
      put(game, [...path, id], argumentsOf(fields, { [id]: typed })[id] ?? (typed === "" ? null : undefined));
    }, [...path, id].join());
  const values = Object.fromEntries(Object.entries(isPart(value) ? value : {}).map(([id, each]) => [id, Array.isArray(each) ? each.map((row) => (isPart(row) ? row : { name: row })) : (each ?? "")]));
  return html`<form class="values" @submit=${(/** @type {Event} */ event) => event.preventDefault()}>${drawFields("builder", fields, values, set, { compact: true })}</form>`;
}

/** @param {unknown} parts @param {unknown} checked the same, as the server gave them back */
function keepIds(parts, checked) {
  for (const part of partsIn(parts)) {
    const twin = partsIn(checked).find(({ name }) => name === String(part.name).trim());
    part.id ||= twin?.id;
    for (const key of ["options", "columns"]) keepIds(part[key], twin?.[key]);
  }
}

/** @type {Record<string, (control: Control) => unknown>} */
export const CONTROLS = {
  text: (control) => labelled(control, box(control)),
  // Not type=number, which would hide a mistyped text from the check.
  whole: (control) => labelled(control, box({ ...control, set: (text) => control.set(String(text).replace("−", "-")) })),
  prose: (control) => labelled(control, area(control, asText(control.value), control.set)),
  formula: (control) => labelled(control, formulaBox(control)),
  test: (control) => labelled(control, formulaBox(control)),
  tick: ({ label, value, set }) => tick(label, value === true, set),
  reference,
  sheet,

  section(control) {
    const sections = new Set(partsIn(control.place.game[control.path[0]]).flatMap((each) => (each !== control.place.part && each.section) || []));
    const list = `${idOf(control.path)}-known`;
    return labelled(control, html`${box(control, { list })}<datalist id=${list}>${[...sections].map((each) => html`<option value=${each}></option>`)}</datalist>`);
  },

  keyword(control) {
    const chosen = control.path.at(-1) === "kind" ? kindOf(control.place.part) : asText(control.value) || (control.key.values?.[0] ?? "");
    const hint = find(`builder.${control.path.at(-1)}.${chosen}.hint`);
    return [labelled(control, menu(control, keywords(control), chosen)), when(hint, () => html`<small>${hint}</small>`)];
  },

  /** Yes, no, or a formula that says which. */
  either(control) {
    const { value, set, path } = control;
    const chosen = typeof value === "string" ? "if" : value ? "yes" : value === undefined && path.at(-1) === "set" ? "" : "no";
    const choice = { ...control, path: [...path, "whether"], set: (/** @type {unknown} */ each) => set(each === "if" ? "" : each === "yes") };
    const options = ["no", "yes", "if"].map((each) => [each, t(`builder.either.${each}`)]);
    return [labelled(choice, menu(choice, options, chosen)), when(chosen === "if", () => CONTROLS.test({ ...control, label: t("builder.either.if") }))];
  },

  references({ key, place, label, value, set }) {
    const [parts, chosen] = [(key.among?.(place) ?? []).filter(({ name }) => name), Array.isArray(value) ? value : []];
    const unknown = chosen.filter((each) => !parts.some((part) => isNamed(part, each))).map((name) => ({ name }));
    /** @param {Values} part */
    function choice(part) {
      const others = chosen.filter((each) => !isNamed(part, each));
      return tick(part.isSection ? t("builder.whole_section", part) : part.name, others.length < chosen.length, (on) => set(on ? [...others, part.name] : others));
    }
    // The fields of a section that is ticked would only repeat it.
    const shown = [...parts, ...unknown].filter((/** @type {Values} */ each) => !chosen.includes(each.section) || chosen.some((name) => isNamed(each, name)));
    return html`<fieldset><legend>${label}</legend><div class="row">${shown.map(choice)}</div>${when(!shown.length, () => html`<small>${t("builder.nothing_to_pick")}</small>`)}</fieldset>`;
  },

  lines(control) {
    const text = Array.isArray(control.value) ? control.value.join("\n") : "";
    // A blank face is written "-", so that an empty line, such as the last, is not one more face.
    const faces = (/** @type {string} */ typed) => typed.split("\n").map((each) => each.trim()).filter(Boolean);
    const typed = /** @type {HTMLTextAreaElement | null} */ (document.getElementById(idOf(control.path)))?.value ?? "";
    const shown = faces(typed).join("\n") === text ? typed : Array.isArray(control.value) ? control.value.map((each) => (each === "" ? "-" : each)).join("\n") : "";
    return labelled(control, area(control, shown, (lines) => control.set(faces(lines))));
  },

  /** For each question of the roll that an effect calls for, the answer that it fixes. */
  answers(control) {
    const given = isPart(control.value) ? control.value : {};
    const questions = (control.key.among?.(control.place) ?? []).filter((each) => ["number", "tick", "choice"].includes(kindOf(each)));
    /** @param {Values} question */
    function answer(question) {
      const name = Object.keys(given).find((each) => isNamed(question, each)) ?? question.name;
      const path = [...control.path, name];
      const key = { as: "", among: () => partsIn(question.options) };
      const own = { ...control, path, key, label: question.name, value: valueAt(given, [name]), set: (/** @type {unknown} */ each) => control.draft.set(path, each || undefined) };
      return html`<div class="key">${CONTROLS[kindOf(question) === "choice" ? "reference" : "formula"](own)}</div>`;
    }
    return html`<fieldset><legend>${control.label}</legend>${questions.map(answer)}</fieldset>`;
  },
};
