// Runs the page's own code on connections' `view` messages. Reads a list of them for each connection, and writes the sections that each message gives.
import { readFileSync } from "node:fs";
import { encode } from "@msgpack/msgpack";
import { decode } from "../../clients/web/lib/msgpack.js";
import { takeSections } from "../../clients/web/net/changes.js";

function follow(messages) {
  const received = {};
  return messages.map((bytes) => {
    const message = decode(bytes);
    const sections = takeSections(received, message, message.first);
    const packed = encode(sections, { maxDepth: 200 });
    // A game's page may alter what it is given.
    for (const section of Object.values(sections)) if (Array.isArray(section)) section.reverse();
    return packed;
  });
}

process.stdout.write(encode(decode(new Uint8Array(readFileSync(0))).map(follow)));
