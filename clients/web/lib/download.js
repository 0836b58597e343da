// Saves a blob as a download.

const KEPT_MS = 60_000;

/** @param {string} name @param {Blob} file */
export function saveAs(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
