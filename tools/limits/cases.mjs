// Model-written inputs that are past a limit, or as costly as the limits allow.

import { zip } from "./zip.mjs";

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {() => Record<string, string | Uint8Array | number>} files Each one's contents, or a count of zero bytes.
 * @property {string} command
 * @property {number} status
 * @property {string} says Text that the output holds.
 */

/** Just under the limit on a file's size. */
const FULL = 16_000_000;
/** Just under the limit on powers. */
const MANY = 99_000;
const IN_ARCHIVE = "intentic-extension.json";
const TEXT = { type: "string" };
const CHECK = "check --format=intentic a";
const DIFF = "diff --format=intentic a b";
const CHECK_MARKDOWN = "check --format=plan-marshall a.md";
const CHECK_ANY = "check --schema schema";
const APPROVE_ANY = "approve --schema schema a --lock lock --name a";

/** @type {Case[]} */
export const PAST_A_LIMIT = [
  { name: "a file of 8 GB", files: () => ({ a: 2 ** 33 }), command: CHECK, status: 1, says: "limit of 16 MB" },
  {
    name: "an endless stream",
    files: () => ({}),
    command: "check --format=intentic /dev/zero",
    status: 1,
    says: "limit of 16 MB",
  },
  {
    name: "a lock of 8 GB",
    files: () => ({ a: manifest(), lock: 2 ** 33 }),
    command: "verify --format=intentic a --lock lock",
    status: 2,
    says: "limit of 256 MB",
  },
  {
    name: "an archive whose manifest unpacks to 600 MB",
    files: () => ({ "a.zip": zip([{ names: [IN_ARCHIVE], contents: Buffer.alloc(600_000_000, " ") }]) }),
    command: "check a.zip",
    status: 1,
    says: "limit of 16 MB",
  },
  {
    name: "an archive that states 100 bytes for those 600 MB",
    files: () => ({ "a.zip": zip([{ names: [IN_ARCHIVE], contents: Buffer.alloc(600_000_000, " "), statedSize: 100 }]) }),
    command: "check a.zip",
    status: 1,
    says: "unreadable-file",
  },
  {
    name: "an archive of 60,000 deep names",
    files: () => ({ "a.zip": zip([{ names: times(60_000, (n) => `${n}${"/a".repeat(90)}`), contents: "" }]) }),
    command: "check a.zip",
    status: 1,
    says: "too many names",
  },
  {
    name: "an archive whose entries share their bytes, 800 GB in all, pinned",
    files: () => {
      const described = { names: [IN_ARCHIVE], contents: manifest('"contributes":{"bin":"bin"}') };
      return { "a.zip": zip([described, { names: times(50_000, (n) => `bin/${n}`), contents: Buffer.alloc(FULL) }]) };
    },
    command: "approve a.zip --pin-files --lock lock",
    status: 2,
    says: "more than 512 MB",
  },
  { name: "nested JSON", files: () => ({ a: "[".repeat(FULL) }), command: CHECK, status: 1, says: "limit of 100" },
  {
    name: "a nested condition",
    files: () => ({ a: manifest(`"contributes":{"commands":[{"command":"a.b","title":"A","when":"${"(".repeat(FULL)}"}]}`) }),
    command: CHECK,
    status: 1,
    says: "limit of 100",
  },
  {
    name: "nested YAML brackets",
    files: () => markdown(`a: ${"[".repeat(FULL)}`),
    command: CHECK_MARKDOWN,
    status: 1,
    says: "limit of 100",
  },
  {
    name: "nested YAML lists",
    files: () => markdown(`a:\n  ${"- ".repeat(FULL / 2)}x`),
    command: CHECK_MARKDOWN,
    status: 1,
    says: "limit of 100",
  },
  {
    name: "YAML aliases that double 60 times",
    files: () => markdown(`a0: &a0 [x]\n${times(60, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n")}`),
    command: CHECK_MARKDOWN,
    status: 1,
    says: "aliases-too-large",
  },
  {
    name: "nested JSON with comments",
    files: () => ({ schema: "{}", "a.jsonc": "/**/[".repeat(FULL / 5) }),
    command: `${CHECK_ANY} a.jsonc`,
    status: 1,
    says: "limit of 100",
  },
  {
    name: "nested TOML brackets",
    files: () => ({ schema: "{}", "a.toml": `a = ${"[".repeat(FULL)}` }),
    command: `${CHECK_ANY} a.toml`,
    status: 1,
    says: "nesting-too-deep",
  },
  {
    name: "a TOML header of 8 million parts",
    files: () => ({ schema: "{}", "a.toml": `[${"a.".repeat(FULL / 2)}a]` }),
    command: `${CHECK_ANY} a.toml`,
    status: 1,
    says: "nesting-too-deep",
  },
  {
    name: "16 MB of dotted TOML keys, each part a table",
    files: () => ({ schema: "{}", "a.toml": filling((n) => `t${n}${".a".repeat(70)}=1`, "\n") }),
    command: `${CHECK_ANY} a.toml`,
    status: 1,
    says: "limit of 750 MB",
  },
  {
    name: "nested lists in a YAML file",
    files: () => ({ schema: "{}", "a.yaml": "- ".repeat(FULL / 2) }),
    command: `${CHECK_ANY} a.yaml`,
    status: 1,
    says: "limit of 100",
  },
  {
    name: "YAML merge keys that double 60 times",
    files: () => ({ schema: "{}", "a.yaml": `a0: &a0 {x: 1}\n${times(60, (n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}`).join("\n")}` }),
    command: `${CHECK_ANY} a.yaml`,
    status: 1,
    says: "aliases-too-large",
  },
  {
    name: "a million YAML tags",
    files: () => ({ schema: "{}", "a.yaml": filling((n) => `- !t ${n}`, "\n") }),
    command: `${CHECK_ANY} a.yaml`,
    status: 1,
    says: "too-many-problems",
  },
  {
    name: "8 million errors on one line",
    files: () => ({ a: manifest(`"permissions":{"sandbox":[${"0,".repeat(FULL / 2)}0]}`) }),
    command: CHECK,
    status: 1,
    says: "too-many-problems",
  },
  {
    name: "a million unknown keys",
    files: () => ({ a: manifest(`"contributes":{${filling((n) => `"views${n}":0`)}}`) }),
    command: CHECK,
    status: 1,
    says: "too-many-problems",
  },
  {
    name: "many views under as many unknown keys",
    files: () => {
      const views = times(MANY, (n) => ({ id: `v${n}`, label: "V", surface: "rail" }));
      return { a: manifest(`${times(MANY, (n) => `"key${n}":0`)},"contributes":${JSON.stringify({ views })}`) };
    },
    command: CHECK,
    status: 1,
    says: "error",
  },
  {
    name: "one key, repeated",
    files: () => ({ a: manifest(filling(() => '"icon":"a"')) }),
    command: CHECK,
    status: 1,
    says: "too-many-problems",
  },
  {
    name: "a million powers",
    files: () => ({ a: manifest(`"permissions":{"sandbox":[${filling((n) => `"GET /${n}"`)}]}`) }),
    command: CHECK,
    status: 1,
    says: "too-many-powers",
  },
  {
    name: "100 million pairings",
    files: () => declaring({ list: power(listOf(TEXT), "{$x}:{$y}", { each: { x: "list", y: "list" } }) }, { list: names(10_000) }),
    command: `${CHECK_ANY} a`,
    status: 1,
    says: "too-many-powers",
  },
  {
    name: "many powers under one long key",
    files: () => declaring({ map: { additionalProperties: listOf(power(TEXT, "p:{$value}")), type: "object" } }, { map: { ["k".repeat(FULL / 2)]: names(MANY) } }),
    command: `${CHECK_ANY} a`,
    status: 1,
    says: "too-many-powers",
  },
  {
    name: "a tool's pattern that backtracks",
    files: () => toolCall({ properties: { a: { pattern: "^(?=a)(a+)+\\1$" } } }),
    command: "mcp call tool a",
    status: 1,
    says: "schema-too-costly",
  },
  {
    name: "a tool's schema that doubles 60 times",
    files: () => toolCall(doubling()),
    command: "mcp call tool a",
    status: 2,
    says: "schema-too-costly",
  },
  {
    name: "a pattern under --schema that backtracks",
    files: () => ({ a: `"${"a".repeat(80)}!"`, schema: '{"type":"string","pattern":"^(?=a)(a+)+\\\\1$"}' }),
    command: "check --schema schema a",
    status: 1,
    says: "schema-too-costly",
  },
];

/** @type {Case[]} */
export const WITHIN_THE_LIMITS = [
  {
    name: "the most views, checked",
    files: () => ({ a: contributing("views", (name) => ({ id: name.slice(-30), label: name, surface: "rail" })) }),
    command: CHECK,
    status: 0,
    says: "no problems",
  },
  {
    name: "the most routes, against as many",
    files: () => update((side) => manifest(`"permissions":{"sandbox":${JSON.stringify(names(MANY).map((name) => `GET /*/${side}${name}/*`))}}`)),
    command: DIFF,
    status: 1,
    says: "Approval needed",
  },
  {
    name: "the most public routes, against as many",
    files: () => update((side) => contributing("publicRoutes", (name) => ({ path: `*/${side}${name.slice(0, 50)}/${name.slice(50)}`, methods: ["GET"] }))),
    command: DIFF,
    status: 1,
    says: "Approval needed",
  },
  {
    name: "the most processes under one key, all changed",
    files: () => update((side) => contributing("processes", (name) => ({ name: "one", command: `${side} ${name}` }))),
    command: `${DIFF} --fail-on=changed`,
    status: 1,
    says: "Approval needed",
  },
  {
    name: "the most routes behind long ones, approved",
    files: () => {
      const long = times(31, (n) => `*/${n}${`/${"a".repeat(64)}`.repeat(6)}`);
      const paths = [...long, ...times(MANY, (n) => `b${n}${"/*".repeat(7)}`)];
      return { a: manifest(`"contributes":{"publicRoutes":${JSON.stringify(paths.map((path) => ({ path, methods: ["GET"] })))}}`) };
    },
    command: "approve --format=intentic a --lock lock",
    status: 0,
    says: "",
  },
  { name: "grants under as many denies, approved", files: grantsAndDenies, command: APPROVE_ANY, status: 0, says: "" },
  { name: "grants under as many denies, listed", files: grantsAndDenies, command: "powers --schema schema a --output json", status: 0, says: "digest" },
  {
    name: "grants that lose as many denies",
    files: () => ({ ...grantsAndDenies(), b: JSON.stringify({ hosts: names(MANY / 2) }) }),
    command: "diff --schema schema a b",
    status: 1,
    says: "Approval needed",
  },
  {
    name: "powers that all watch one large field, approved",
    files: () => declaring({ env: {}, runs: listOf(power(TEXT, "run:{$value}", { watch: "env" })) }, { env: names(MANY / 2), runs: names(MANY / 2) }),
    command: APPROVE_ANY,
    status: 0,
    says: "",
  },
  {
    name: "16 MB of frontmatter",
    files: () => markdown(filling((n) => `key${n}: value`, "\n")),
    command: `${CHECK_MARKDOWN} --lenient`,
    status: 0,
    says: "1 file checked",
  },
  {
    name: "nearly the most parts of dotted TOML keys",
    files: () => ({ schema: "{}", "a.toml": times(11_000, (n) => `t${n}${".a".repeat(70)}=1`).join("\n") }),
    command: `${CHECK_ANY} a.toml`,
    status: 0,
    says: "no problems",
  },
  {
    name: "nearly the most items of a TOML list",
    files: () => ({ schema: "{}", "a.toml": `a = [${"1,".repeat(2_900_000)}]` }),
    command: `${CHECK_ANY} a.toml`,
    status: 0,
    says: "no problems",
  },
  {
    name: "nearly the most TOML tables",
    files: () => ({ schema: "{}", "a.toml": times(440_000, (n) => `[t${n}]\na = "e"`).join("\n") }),
    command: `${CHECK_ANY} a.toml`,
    status: 0,
    says: "no problems",
  },
  {
    name: "16 MB of YAML in another script",
    files: () => ({ schema: "{}", "a.yaml": times(FULL / 20, (n) => `- {к: "ж${n}"}`).join("\n") }),
    command: `${CHECK_ANY} a.yaml`,
    status: 0,
    says: "no problems",
  },
  {
    name: "16 MB of JSON comments",
    files: () => ({ schema: "{}", "a.jsonc": `[${filling((n) => `${n} /* a */`)}]` }),
    command: `${CHECK_ANY} a.jsonc`,
    status: 0,
    says: "no problems",
  },
  {
    name: "16 MB of nested templates in a bundle",
    files: () => ({ a: "`${".repeat(FULL / 3) }),
    command: "intentic bundle a",
    status: 0,
    says: "no problems",
  },
  {
    name: "16 MB of unterminated regexes in a bundle",
    files: () => ({ a: "=/[".repeat(FULL / 3) }),
    command: "intentic bundle a",
    status: 0,
    says: "no problems",
  },
];

/**
 * @param {string} members JSON text, beside the required fields.
 * @returns {string}
 */
function manifest(members = '"icon":"a"') {
  return `{"publisher":"a","name":"b","version":"1","engines":{"intentic":"2"},"entry":"e","server":"s",${members}}`;
}

/**
 * @param {string} point
 * @param {(name: string) => Record<string, string | string[]>} entry
 * @returns {string} A manifest full of these entries.
 */
function contributing(point, entry) {
  return manifest(`"contributes":{"${point}":${JSON.stringify(names(MANY).map(entry))}}`);
}

/**
 * @param {number} count
 * @returns {string[]} Names long enough that the most entries nearly fill a file.
 */
function names(count) {
  return times(count, (n) => `n${n}`.padEnd(50, "a") + `n${n}`.padStart(30, "a"));
}

/**
 * @param {Record<string, unknown>} properties
 * @param {Record<string, unknown>} document
 * @returns {{ schema: string, a: string }}
 */
function declaring(properties, document) {
  return { schema: JSON.stringify({ type: "object", properties }), a: JSON.stringify(document) };
}

/** @returns {{ schema: string, a: string }} */
function grantsAndDenies() {
  const deny = { ...TEXT, "x-restricts": { key: "not:{$value}", sentence: "but not {$value}", family: "net" } };
  const properties = { hosts: listOf(power(TEXT, "net:{$value}", { family: "net", scope: "host" })), deny: listOf(deny) };
  return declaring(properties, { hosts: names(MANY / 2), deny: names(MANY / 2) });
}

/**
 * @param {Record<string, unknown>} schema
 * @param {string} key
 * @param {Record<string, unknown>} settings
 * @returns {Record<string, unknown>}
 */
function power(schema, key, settings = {}) {
  return { ...schema, "x-power": { key, sentence: key, ...settings } };
}

/**
 * @param {Record<string, unknown>} items
 * @returns {Record<string, unknown>}
 */
function listOf(items) {
  return { type: "array", items };
}

/**
 * @param {(side: string) => string} version
 * @returns {{ a: string, b: string }}
 */
function update(version) {
  return { a: version("old"), b: version("new") };
}

/**
 * @param {string} frontmatter
 * @returns {{ "a.md": string }}
 */
function markdown(frontmatter) {
  return { "a.md": `---\n${frontmatter}\n---\n` };
}

/**
 * @param {Record<string, unknown>} schema
 * @returns {{ tool: string, a: string }}
 */
function toolCall(schema) {
  const tool = { name: "a", description: "A", inputSchema: { type: "object", ...schema } };
  return { tool: JSON.stringify(tool), a: `{"a":"${"a".repeat(80)}!"}` };
}

/** @returns {Record<string, unknown>} */
function doubling() {
  const twice = (/** @type {number} */ n) => ({ allOf: times(2, () => ({ $ref: `#/$defs/${n + 1}` })) });
  return { $ref: "#/$defs/0", $defs: { ...times(60, twice), 60: {} } };
}

/**
 * @param {(position: number) => string} item
 * @param {string} separator
 * @returns {string} As many items as a file has room for.
 */
function filling(item, separator = ",") {
  return times(Math.floor(FULL / (item(999_999).length + 1)), item).join(separator);
}

/**
 * @template T
 * @param {number} count
 * @param {(position: number) => T} make
 * @returns {T[]}
 */
function times(count, make) {
  return Array.from({ length: count }, (_, position) => make(position));
}
