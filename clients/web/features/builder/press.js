// Lets a redraw wait for the end of a press: a button that moves between press and release gets no click.

/** Resolved while no button is being pressed. @type {Promise<unknown>} */
export let pressEnded = Promise.resolve();
let end = () => {};

addEventListener("pointerdown", ({ button, target }) => {
  end();
  if (button || !(target instanceof Element && target.closest("button, label, [type=checkbox]"))) return;
  // In a later task, so that the click comes first.
  pressEnded = new Promise((resolve) => (end = () => void setTimeout(resolve)));
});
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => end());
