// Runs the page's geometry of maps. Reads [function, ...arguments] lists as JSON, and writes what each gives.
import { readFileSync } from "node:fs";
import { changed } from "../../clients/web/features/maps/changes.js";
import * as geometry from "../../clients/web/features/maps/geometry.js";

const functions = { ...geometry, changed };
process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(([name, ...given]) => functions[name](...given))));
