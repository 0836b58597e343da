/** @type {import("../types.js").Feature} */
export const feature = {};
