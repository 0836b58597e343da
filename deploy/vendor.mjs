// Writes clients/web/vendor/ from the versions in package.json. Run by `make vendor`.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const FOLDER = "clients/web/vendor";
const LIBRARIES = [
  {
    name: "lit-html",
    from: "lit-html",
    exports: `export { html, nothing, render } from "lit-html";
export { live } from "lit-html/directives/live.js";
export { repeat } from "lit-html/directives/repeat.js";
`,
  },
  { name: "msgpack", from: "@msgpack/msgpack", exports: `export { decode, decodeMultiStream, encode } from "@msgpack/msgpack";\n` },
  { name: "sha256", from: "@noble/hashes", exports: `export { sha256 } from "@noble/hashes/sha2.js";\n` },
  { name: "ed25519", from: "@noble/curves", exports: `export { ed25519 } from "@noble/curves/ed25519.js";\n` },
];

await mkdir(FOLDER, { recursive: true });
for (const { name, from, exports } of LIBRARIES) {
  const { version } = JSON.parse(await readFile(`node_modules/${from}/package.json`, "utf8"));
  await build({
    stdin: { contents: exports, resolveDir: "." },
    outfile: `${FOLDER}/${name}.js`,
    banner: { js: `// ${from} ${version}, under the licence in ${name}.LICENSE.txt` },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2020",
    legalComments: "none",
  });
  await writeFile(`${FOLDER}/${name}.d.ts`, exports);
  await copyFile(`node_modules/${from}/LICENSE`, `${FOLDER}/${name}.LICENSE.txt`);
}
