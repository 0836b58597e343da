// Parts of the page that load only when something is drawn with them.

/** @template T @param {() => Promise<T>} load @returns {(changed: () => void) => T | undefined} the module once it has come, which calls `changed` */
export function onDemand(load) {
  /** @type {T | undefined} */
  let module;
  let loading = false;
  return (changed) => {
    if (!module && !loading) {
      loading = true;
      load().then(
        (loaded) => ((module = loaded), changed()),
        () => (loading = false),
      );
    }
    return module;
  };
}
