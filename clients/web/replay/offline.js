// Where an exported file starts. Its words are in one language, which must be set before any loads.
import { remember } from "../storage.js";

remember("language", document.documentElement.lang);
import("./file.js");
