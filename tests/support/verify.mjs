// Runs the page's verifier in Node. Reads one msgpack request on stdin, and prints JSON.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { hex, taggedHash, unhex } from "../../clients/web/lib/bytes.js";
import { Auditor } from "../../clients/web/proofs/audit.js";
import { Stream, commitmentTo, nonceHash, pieceCommitment, receiptHash } from "../../clients/web/proofs/scheme.js";
import { Roster, enrolmentOf } from "../../clients/web/proofs/roster.js";
import { Signatures } from "../../clients/web/proofs/signatures.js";
import * as tableRows from "../../clients/web/proofs/table-rows.later.js";
import { verify } from "../../clients/web/proofs/ed25519.js";
import { decode } from "@msgpack/msgpack";

const BUNDLED = new URL("../../games/bundled/", import.meta.url);
const declared = {};
for (const name of readdirSync(BUNDLED).filter((each) => existsSync(new URL(`${each}/page`, BUNDLED)))) {
  declared[name] = (await import(new URL(`${name}/page/page.js`, BUNDLED))).dieSizes ?? {};
}
const dieSizes = Object.assign({}, ...Object.values(declared));

const isSigned = (receipt) => verify(receipt.signature, receiptHash(receipt), receipt.key);

function verdict(records) {
  const [auditor, grades] = [new Auditor(dieSizes, isSigned), {}];
  for (const record of records) {
    const { grade, fault, seq } = auditor.check(record);
    if (fault) return { grades, fault: { seq, code: fault } };
    if (grade) grades[record.seq] = grade;
  }
  return { grades, fault: null };
}

async function signedVerdict({ records, roster: given }) {
  const holds = async (key, message, signature) => verify(signature, message, key);
  const [auditor, roster] = [new Auditor(dieSizes, isSigned), new Roster(holds, given, records[0].seq - 1)];
  const [signatures, found] = [new Signatures(roster, holds), { grades: {}, signed: [], fault: null }];
  for (const record of records) {
    const { grade, fault, seq } = auditor.check(record);
    if (fault) return { ...found, fault: { seq, code: fault } };
    roster.extend(record.seq, enrolmentOf(record.body && decode(record.body)));
    const claim = await signatures.check(record, grade);
    if (claim?.fault) return { ...found, fault: { seq: record.seq, code: claim.fault } };
    if (claim?.proof) found.grades[record.seq] = claim.proof;
    if (claim?.signed) found.signed.push(record.seq);
  }
  return found;
}

function values({ hash, commitment, nonce_hash, piece, receipt, streams }) {
  const signed = { ...receipt, key: unhex(receipt.key), head: unhex(receipt.head), signature: unhex(receipt.signature) };
  return {
    hash: hex(taggedHash(hash.tag, ...hash.parts.map(unhex))),
    commitment: hex(commitmentTo(unhex(commitment.secret))),
    nonce_hash: hex(nonceHash(unhex(nonce_hash.nonce))),
    piece: hex(pieceCommitment({ ...piece, salt: unhex(piece.salt) })),
    signed: [signed, { ...signed, seq: signed.seq + 1 }].map(isSigned),
    faces: streams.map(({ secret, nonce, shares, sides }) => {
      const stream = new Stream(unhex(secret), unhex(nonce), shares.map(unhex));
      return sides.map((each) => stream.roll(each));
    }),
  };
}

const { logs, signed, vectors, told } = decode(new Uint8Array(readFileSync(0)));
const presenters = await Promise.all(["tarot", "custom"].map((name) => import(new URL(`${name}/page/page.js`, BUNDLED))));
const isTrue = ([line, earlier]) => (line.type === "table_rolled" ? [tableRows] : presenters).every((each) => each.tellsTruly(line, earlier));
if (told) console.log(JSON.stringify(told.map(isTrue)));
else console.log(JSON.stringify(logs ? logs.map(verdict) : signed ? await Promise.all(signed.map(signedVerdict)) : vectors ? values(vectors) : declared));
