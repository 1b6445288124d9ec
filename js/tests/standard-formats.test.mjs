// The package and the command share their code for the standard `format` names, but not their `RegExp` and `URL`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Format } from "declarant";
import { command, folderWith } from "./support.mjs";

/** The command words no more problems than this in one file. */
const TEXTS_A_FILE = 500;
const FILES = 4;
const SAMPLES = {
  date: ["2024-02-29", "1900-02-28", "2000-12-31", "2026-04-30"],
  "date-time": ["2024-02-29T23:59:60Z", "1999-12-31t15:59:60.12-08:00"],
  duration: ["P1Y2M3DT4H5M6S", "P4W", "PT1M", "P1M2D"],
  email: ["first.last+tag@mail.example.com", '"a b\\"c"@[127.0.0.1]', "a@[IPv6:::1]", `${"a".repeat(64)}@b`],
  hostname: ["a-b.example.com", `${"a".repeat(63)}.b`, "ab-c"],
  ipv4: ["192.168.0.1"],
  ipv6: ["::ffff:10.0.0.1", "1:2:3:4:5:6:7:8"],
  iri: ["https://é.example/ü?ß#ö"],
  "iri-reference": ["../é?a#b"],
  "json-pointer": ["/a~0b/~1/0", ""],
  "relative-json-pointer": ["0#", "10/a~0"],
  time: ["23:59:60Z", "01:29:60+01:30", "12:00:00.5-23:59"],
  uri: ["https://user@example.com:80/a%20b?c#d", "urn:a:b", "http://[::1]/"],
  "uri-reference": ["//example.com/a", "a/b:c?d#e"],
  "uri-template": ["https://a/{+b.c,d:1234}/%41{?e*}"],
  uuid: ["2eb8aa08-AA98-11ea-b4aa-73b441d16380"],
};
const CHARACTERS = [...'0123456 9aFgTZWDMHS-+.:/~#%@"\\{}[],*_|<é😀\n\t'];

/** The samples, and then samples with up to two characters added, dropped or replaced. */
function textsNear(samples) {
  let state = 1;
  function below(limit) {
    state = (state * 48271) % 2147483647;
    return state % limit;
  }
  const texts = [...samples];
  while (texts.length < TEXTS_A_FILE * FILES) {
    const characters = [...samples[below(samples.length)]];
    for (let edits = 1 + below(2); edits > 0; edits -= 1) {
      characters.splice(
        below(characters.length + 1),
        below(2),
        below(4) === 0 ? "" : CHARACTERS[below(CHARACTERS.length)],
      );
    }
    texts.push(characters.join(""));
  }
  return texts;
}

function compare(name, texts) {
  const schema = { type: "array", items: { type: "string", format: name } };
  const lists = {};
  for (let start = 0; start < texts.length; start += TEXTS_A_FILE) {
    lists[`${start}.json`] = texts.slice(start, start + TEXTS_A_FILE);
  }
  const { files } = command(folderWith({ ...lists, schema }), "check", ...Object.keys(lists), "--schema", "schema");
  const format = Format.fromSchema(schema);
  for (const { path, diagnostics } of files) {
    const own = format.check(JSON.stringify(lists[path])).diagnostics;
    const messages = [own, diagnostics].map((found) => found.map(({ message }) => message));
    const [onlyHere, onlyThere] = messages.map((side, index) =>
      side.filter((one) => !messages[1 - index].includes(one)),
    );
    assert.deepEqual({ onlyHere, onlyThere }, { onlyHere: [], onlyThere: [] });
  }
  return format;
}

for (const [name, samples] of Object.entries(SAMPLES)) {
  test(name, () => {
    const texts = textsNear(samples);
    const format = compare(name, texts);
    assert.deepEqual([format.safeParse(samples).success, format.safeParse(texts).success], [true, false]);
  });
}

test("regex and Punycode, which the JavaScript engine judges", () => {
  compare("regex", [
    "^(?<a>x)\\k<a>$",
    "\\p{L}+",
    "(?<!a)b",
    "(",
    "[b-a]",
    "a**",
    "a\\-b",
    "a{",
    "\\_",
    "\\#",
    "\\ ",
    "\\a",
  ]);
  compare("hostname", ["xn--bcher-kva.example", "xn--x", "ab--c"]);
});
