// Files of any size for the command's verbs.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const EXTENSION_POINT = "plan-marshall:extension-api/standards/ext-point-finalize-step";

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 * @returns {T[]}
 */
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * @param {string} file
 * @param {string | object} content
 * @returns {string} The file.
 */
export function save(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return file;
}

/**
 * @param {Record<string, object>} properties
 * @returns {object}
 */
const closed = (properties) => ({ type: "object", additionalProperties: false, properties });

/**
 * @param {string} family
 * @param {string} scope
 * @returns {object}
 */
function scopedList(family, scope) {
  const power = { key: `${family}:{$value}`, sentence: "reaches {$value}", family, scope };
  return { type: "array", items: { type: "string", "x-power": power } };
}

export const PLUGIN_SCHEMA = {
  ...closed({
    name: { type: "string" },
    hosts: scopedList("net", "host"),
    paths: scopedList("read", "glob"),
    pages: scopedList("page", "url"),
    jobs: {
      type: "array",
      items: {
        ...closed({ id: { type: "string" }, command: { type: "array", items: { type: "string" } } }),
        required: ["id"],
        "x-power": { key: "job:{id}", sentence: "runs the job {id}" },
      },
    },
  }),
  required: ["name"],
  "x-identity": "{name}",
};

/**
 * @param {number} size How many powers.
 * @param {string} part What each pattern leaves open, so that `*` covers any other.
 * @returns {object}
 */
export function plugin(size, part) {
  const each = Math.ceil(size / 4);
  return {
    name: "atlas",
    hosts: many(each, (index) => `${part}.region-${index}.example.com`),
    paths: many(each, (index) => `$HOME/maps/${index}/${part}`),
    pages: many(each, (index) => `https://site-${index}.example.com/tiles/${part}`),
    jobs: many(each, (index) => ({ id: `job-${index}`, command: ["render", `--sheet=${index}`] })),
  };
}

/**
 * @param {number} size How many fields.
 * @param {number} longest The longest text that each takes.
 * @returns {object}
 */
export function wideSchema(size, longest) {
  const section = (/** @type {number} */ index) =>
    closed({
      title: { type: "string", maxLength: longest, "x-cosmetic": true },
      mode: { enum: ["off", "read", "write"] },
      retries: { type: "integer", minimum: 0 },
      hosts: scopedList(`net${index}`, "host"),
    });
  return closed(Object.fromEntries(many(Math.ceil(size / 5), (index) => [`section${index}`, section(index)])));
}

/**
 * @param {number} size How many tools.
 * @param {string} verb What their descriptions begin with.
 * @returns {{ tools: object[] }}
 */
export function toolList(size, verb) {
  const tool = (/** @type {number} */ index) => ({
    name: `tool_${index}`,
    description: `${verb} the records of table ${index}.`,
    inputSchema: closed({ query: { type: "string", pattern: "^[a-z ]+$" }, limit: { type: "integer", maximum: index + 9 } }),
  });
  return { tools: many(size, tool) };
}

/**
 * @param {string[]} routes
 * @returns {object}
 */
export function extension(routes) {
  const identity = { publisher: "example", name: "atlas", version: "1.0.0" };
  return { ...identity, engines: { intentic: "^2.4" }, entry: "main.js", permissions: { sandbox: routes } };
}

/**
 * @param {number} size
 * @returns {string[]}
 */
export const routes = (size) => many(size, (index) => `GET /maps/${index}/*`);

/**
 * @param {number} size How many functions.
 * @returns {string}
 */
export function bundle(size) {
  const functions = many(size, (index) => `export const view${index} = () => h("p", \`sheet \${${index} / 2}\`);`);
  return ['import { h } from "vue";', ...functions].join("\n");
}

/**
 * @param {string} name
 * @param {number} parameters
 * @returns {string}
 */
export function stepDocument(name, parameters) {
  const parameter = (/** @type {number} */ index) => `  - key: key_${index}\n    default: ${index}\n    description: A limit.`;
  const fields = [`name: ${name}`, "description: A step.", "order: 6", `implements: ${EXTENSION_POINT}`];
  return ["---", ...fields, "configurable:", ...many(parameters, parameter), "---", ""].join("\n");
}

/**
 * A repository in which each commit updates one of ten extensions.
 * @param {string} root
 * @param {number} commits
 */
export function writeHistory(root, commits) {
  const commit = (/** @type {number} */ index) => {
    const text = JSON.stringify({ ...extension([`GET /maps/${index % 7}`]), name: `e${index % 10}` });
    const head = `commit refs/heads/main\ncommitter Benchmark <benchmark@example.com> ${1e9 + index} +0000\ndata 0`;
    return `${head}\nM 100644 inline e${index % 10}/intentic-extension.json\ndata ${text.length}\n${text}\n`;
  };
  execFileSync("git", ["init", "--quiet", "--initial-branch=main", root]);
  execFileSync("git", ["fast-import", "--quiet"], { cwd: root, input: many(10 + commits, commit).join("") });
  execFileSync("git", ["checkout", "--quiet", "main"], { cwd: root });
}

/**
 * @param {string} root
 * @param {number} size How many documents.
 */
export function writeSteps(root, size) {
  mkdirSync(join(root, "marketplace/bundles"), { recursive: true });
  for (let index = 0; index < size; index += 1) {
    save(join(root, `.claude/skills/finalize-step-${index}/SKILL.md`), stepDocument(`finalize-step-${index}`, 2));
  }
}
