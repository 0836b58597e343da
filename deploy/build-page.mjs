// Bundles clients/web/ into clients/web/built/, which is committed so that running Tablée needs no Node.
// --check fails if the committed files are stale. --watch builds again after each edit, with source maps.
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { runInNewContext } from "node:vm";
import { build, context } from "esbuild";
import { OLDEST_BROWSERS } from "./oldest-browsers.mjs";

const { values: flags } = parseArgs({ options: { check: { type: "boolean" }, watch: { type: "boolean" } } });

const OPTIONS = {
  outdir: "clients/web/built",
  bundle: true,
  minify: true,
  format: "esm",
  target: OLDEST_BROWSERS,
  charset: "utf8",
  legalComments: "none",
  metafile: true,
  write: false,
  logLevel: "warning",
};

const MAIN = "clients/web/main.js";
const LATER = readdirSync("clients/web", { recursive: true }).filter((path) => path.endsWith(".later.js") && !path.startsWith("built")).sort();

/** Makes each `.later.js` import main.js. All of that then goes in the one chunk that they share, and a first visit needs no other script. */
const importMain = {
  name: "import main",
  setup: ({ onLoad }) => onLoad({ filter: /\.later\.js$/ }, ({ path }) => ({ contents: `import ${JSON.stringify(resolve(MAIN))};${readFileSync(path, "utf8")}` })),
};

/** The words that only a table shows. They are left out of main.js, and come with the game's texts, in one language instead of two. */
const TABLE_WORDS = ["proofs/words.js", "disputes/words.js", "gm/words.js", "pictures/words.js", "replay/recap-words.js", "../ui/table-words.js"].map((path) => resolve("clients/web/features", path));
const withoutTableWords = {
  name: "without table words",
  setup: ({ onLoad }) => onLoad({ filter: /words\.js$/ }, ({ path }) => (TABLE_WORDS.includes(path) ? { contents: "" } : undefined)),
};

/** Those words, as a file for the server. Each of their modules is one call of `addWords`. */
function tableWords() {
  const pairs = {};
  for (const path of TABLE_WORDS) runInNewContext(readFileSync(path, "utf8").replace(/^import .*/m, ""), { addWords: (more) => Object.assign(pairs, more) });
  return ["table-words.json", JSON.stringify(pairs)];
}

const BUILDS = [
  {
    entryPoints: {
      style: "clients/web/styles/index.css",
      ed25519: "clients/web/proofs/ed25519.js",
      worker: "clients/web/worker.js",
      reload: "clients/web/upgrade.first-release.js",
      chronicle: "clients/web/features/replay/offline.js",
    },
    plugins: [],
  },
  {
    entryPoints: { unused: MAIN, ...Object.fromEntries(LATER.map((path) => [basename(path, ".js"), `clients/web/${path}`])) },
    splitting: true,
    plugins: [importMain, withoutTableWords],
  },
].map((each) => ({ ...OPTIONS, ...each }));

/** The licence of each library that a bundle holds, as comments for its end. */
function licences({ inputs }) {
  const libraries = Object.keys(inputs).flatMap((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  const fileOf = (name) => `node_modules/${name}/${readdirSync(`node_modules/${name}`).find((each) => each.startsWith("LICENSE"))}`;
  return [...new Set(libraries)].sort().map((name) => `/*! ${name}\n\n${readFileSync(fileOf(name), "utf8")}*/\n`).join("");
}

/** A chunk is named after its last module, and not by its hash, so that an edit does not rename a committed file. */
function nameOf(path, { inputs }) {
  if (!basename(path).startsWith("chunk-")) return basename(path);
  if (MAIN in inputs) return "main.js";
  const last = Object.keys(inputs).findLast((input) => input.endsWith(".js")) ?? "helpers.js";
  return `shared-${last.replace(/^clients\/web\/|^.*node_modules\//, "").replace(/[^\w.]+/g, "-")}`;
}

/** Each built file, as its name and its text. A part that loads later holds the styles that it imports, as the export `tableeStyle`. */
function filesOf({ outputFiles, metafile: { outputs } }) {
  const texts = Object.fromEntries(outputFiles.map((file) => [relative(".", file.path).replaceAll("\\", "/"), file.text]));
  if (`${OPTIONS.outdir}/unused.css` in texts) throw new Error("A module of main.js imports a style sheet: list it in styles/index.css instead.");
  const kept = Object.entries(outputs).filter(([path]) => /(?<!unused)\.js$|(style|chronicle)\.css$/.test(path));
  return kept.map(([path, output]) => {
    const code = texts[path].replace(/chunk-\w{8}\.js/g, (chunk) => nameOf(chunk, outputs[`${OPTIONS.outdir}/${chunk}`]));
    const style = path.endsWith(".later.js") && output.cssBundle ? `export const tableeStyle=${JSON.stringify(texts[output.cssBundle])};\n` : "";
    return [nameOf(path, output), code + style + licences(output)];
  });
}

function write(files) {
  for (const [name, text] of files) writeFileSync(`${OPTIONS.outdir}/${name}`, text);
}

if (flags.watch) {
  const writer = { name: "write", setup: ({ onEnd }) => onEnd((result) => void (result.errors.length || write([...filesOf(result), tableWords()]))) };
  for (const options of BUILDS) await (await context({ ...options, sourcemap: "inline", plugins: [...options.plugins, writer] })).watch();
} else {
  const files = new Map((await Promise.all(BUILDS.map((options) => build(options)))).flatMap(filesOf)).set(...tableWords());
  if (!flags.check) {
    rmSync(OPTIONS.outdir, { recursive: true, force: true });
    mkdirSync(OPTIONS.outdir);
    write(files);
  }
  const found = new Map(readdirSync(OPTIONS.outdir).map((name) => [name, readFileSync(`${OPTIONS.outdir}/${name}`, "utf8")]));
  for (const name of new Set([...files.keys(), ...found.keys()])) {
    if (found.get(name) === files.get(name)) continue;
    console.error(`${OPTIONS.outdir}/${name} is stale: run \`make page\` and commit the result.`);
    process.exitCode = 1;
  }
}
