// Puts a view's sections together from changes. docs/program/protocol.md has the format.

/** The value that a change makes of `old`, with which it shares the rest. @param {any} old @param {any} change @returns {any} */
function changed(old, change) {
  if (!Array.isArray(change)) {
    // Through a Map, since a key may be "__proto__".
    let map = new Map(Object.entries(old));
    for (const [name, inner] of Object.entries(change)) {
      if (Array.isArray(inner) && !inner.length) map.delete(name);
      else if (Array.isArray(inner) && inner.length === 3) map = new Map([...map].flatMap((pair) => (pair[0] === inner[1] ? [[name, inner[0]], pair] : [pair])));
      else map.set(name, changed(map.get(name), inner));
    }
    return Object.fromEntries(map);
  }
  if (change.length === 1) return change[0];
  /** @type {unknown[]} */
  const items = [];
  for (let index = 0; index < change.length; index += 2) {
    const [at, step] = [change[index], change[index + 1]];
    if (at === null) items.push(step);
    else if (typeof step === "number") for (const item of old.slice(at, at + step)) items.push(item);
    else items.push(changed(at < 0 ? items.at(-1) : old[at], step));
  }
  return items;
}

/**
 * Brings `received` up to date with a `view` message, and returns the sections that it changes, whole. They are
 * copies, so that a game's page which alters one does not alter what the next change applies to.
 * A connection that has `kept` the view of the one before starts with them all, as any other does.
 * @param {Record<string, any>} received @param {Record<string, any>} message @param {boolean} [isFirst] of its connection
 */
export function takeSections(received, { sections, changes = {}, kept }, isFirst) {
  for (const name in changes) sections[name] = changed(received[name] ?? [], changes[name]);
  if (isFirst && !kept) delete received.table;
  // The first view with `table` is whole, so what it lacks has gone. Any before it failed.
  if (sections.table && !received.table) for (const name in received) sections[name] ??= null;
  Object.assign(received, sections);
  return structuredClone(kept ? received : sections);
}
