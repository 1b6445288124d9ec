// Writes ZIP archives, also such as no honest program would.

import { crc32, deflateRawSync } from "node:zlib";

/**
 * @typedef {object} Packed
 * @property {string[]} names Each is listed as an entry, and all share the one copy of the contents.
 * @property {Uint8Array | string} contents
 * @property {number} [statedSize]
 */

const LOCAL_HEADER = 0x04034b50;
const LISTED_HEADER = 0x02014b50;
const END_OF_LIST = 0x06054b50;
const VERSION = 20;
const DEFLATE = 8;

/**
 * @param {Packed[]} entries
 * @returns {Uint8Array}
 */
export function zip(entries) {
  const bodies = [];
  const list = [];
  let offset = 0;
  for (const { names, contents, statedSize = Buffer.byteLength(contents) } of entries) {
    const packed = deflateRawSync(contents);
    const facts = Buffer.concat([shorts(VERSION, 0, DEFLATE, 0, 0), longs(crc32(contents), packed.length, statedSize)]);
    const first = Buffer.from(names[0]);
    const body = Buffer.concat([longs(LOCAL_HEADER), facts, shorts(first.length, 0), first, packed]);
    for (const name of names.map((text) => Buffer.from(text))) {
      list.push(Buffer.concat([longs(LISTED_HEADER), shorts(VERSION), facts, shorts(name.length, 0, 0, 0, 0), longs(0, offset), name]));
    }
    bodies.push(body);
    offset += body.length;
  }
  const listed = Buffer.concat(list);
  const end = [longs(END_OF_LIST), shorts(0, 0, list.length, list.length), longs(listed.length, offset), shorts(0)];
  return Buffer.concat([...bodies, listed, ...end]);
}

/** @param {number[]} numbers */
function shorts(...numbers) {
  return Buffer.from(Uint16Array.from(numbers).buffer);
}

/** @param {number[]} numbers */
function longs(...numbers) {
  return Buffer.from(Uint32Array.from(numbers).buffer);
}
