// Runs `tabs.mjs` for `support/pages.py`, with msgpack on stdin and stdout. With --browser, prints a script that runs it in a browser.
import { createHash, createPrivateKey, createPublicKey, sign, verify } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { decodeMultiStream } from "@msgpack/msgpack";
import { buildSync } from "esbuild";
import { obeying } from "./tabs.mjs";

const BUNDLED = new URL("../../games/bundled/", import.meta.url);
const dieSizes = {};
for (const name of readdirSync(BUNDLED).filter((each) => existsSync(new URL(`${each}/page`, BUNDLED)))) {
  Object.assign(dieSizes, (await import(new URL(`${name}/page/page.js`, BUNDLED))).dieSizes);
}

const contents = `
  export { Table } from "./table/table.js";
  export { addTexts } from "./lib/i18n.js";
  export { adoptKey } from "./proofs/keyring.js";
  export { standingOf } from "./features/proofs/status.js";`;
const stdin = { contents, resolveDir: fileURLToPath(new URL("../../clients/web", import.meta.url)) };
const [bundle] = buildSync({ stdin, bundle: true, write: false, globalName: "page", platform: "node", format: "iife", mainFields: ["module", "main"] }).outputFiles;
const code = bundle.text;

/** WebCrypto's Ed25519, with no thread behind it: all that an order starts is over within one turn. */
const subtle = {
  importKey: async (format, key) =>
    format === "raw"
      ? createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: Buffer.from(key).toString("base64url") } })
      : createPrivateKey({ format: "der", type: "pkcs8", key }),
  exportKey: async (format, key) => key.export({ format }),
  sign: async (_, key, message) => sign(null, message, key),
  verify: async (_, key, signature, message) => verify(null, message, key, signature),
};

if (process.argv[2] === "--browser") {
  const entryPoints = [fileURLToPath(new URL("tabs-in-browser.mjs", import.meta.url))];
  const [runner] = buildSync({ entryPoints, bundle: true, write: false }).outputFiles;
  console.log(`${runner.text}; start(${JSON.stringify({ code, dieSizes })});`);
} else {
  const sha512 = (text) => createHash("sha512").update(text).digest();
  const onError = (note) => process.on("unhandledRejection", note);
  const obey = obeying({ code, dieSizes, subtle, sha512, onError, rest: () => new Promise(setImmediate) });
  for await (const order of decodeMultiStream(process.stdin)) process.stdout.write(await obey(order));
}
