import assert from "node:assert/strict";
import { test } from "node:test";
import { Format, lint } from "declarant";
import { z } from "zod";
import * as mini from "zod/mini";
import { command, folderWith, keys, refuses } from "./support.mjs";

const power = (key, sentence = "does it", more = {}) => ({ power: { key, sentence, ...more } });
const host = z.string().meta(power("net:${value}", "talks to ${value}", { scope: "host" }));
const formatOf = (field) => Format.fromZod(z.object({ field }));
const keysOf = (field, value) => keys(formatOf(field).powers({ field: value }).powers);

test("powers, effects and servers are read as intentic writes them", () => {
  const job = z
    .object({
      id: z.string(),
      command: z.array(z.string()),
      label: z.string().optional().meta({ cosmetic: true }),
      at: z.object({ place: z.string() }).optional(),
      tools: z
        .string()
        .optional()
        .meta({ ...power("tools:${id}", "serves ${value}"), mintsServer: true }),
    })
    .meta({
      ...power("job:${id}", "runs: ${command| }${at? in ${at.place}: anywhere}, for $5 {} \\"),
      effect: "process",
    });
  const format = Format.fromZod(z.object({ name: z.string(), jobs: z.array(job) }).meta({ identity: "${name}" }));
  const jobs = [
    { id: "a", command: ["sh", "${id}"], at: { place: "home" }, tools: "mcp" },
    { id: "b", command: ["ls"] },
  ];
  const listed = format.powers({ name: "p", jobs });
  assert.deepEqual(
    listed.powers.map(({ key, sentence }) => [key, sentence]),
    [
      ["job:a", "runs: sh ${id} in home, for $5 {} \\"],
      ["tools:a", "serves mcp"],
      ["job:b", "runs: ls anywhere, for $5 {} \\"],
    ],
  );
  assert.deepEqual([listed.identity, listed.effects, listed.servers[0].id], ["p", ["process"], "a"]);
  const labelled = jobs.map((one) => ({ ...one, label: "New" }));
  assert.equal(format.diff({ name: "p", jobs }, { name: "p", jobs: labelled }).needs_approval, false);

  const folder = folderWith({ "s.json": format.schema(), "m.json": { name: "p", jobs } });
  assert.deepEqual(listed, command(folder, "powers", "m.json", "--schema", "s.json"));
  assert.equal(lint(format.schema()).valid, true);
});

test("on an object, `value` is a field", () => {
  const setting = z.object({ value: z.string() });
  for (const field of [setting, setting.optional(), setting.nullable()]) {
    assert.deepEqual(keysOf(field.meta(power("set:${value}")), { value: "a" }), ["set:a"]);
  }
});

const WRAPPERS = {
  optional: (inner) => inner.optional(),
  nullable: (inner) => inner.nullable(),
  readonly: (inner) => inner.readonly(),
  described: (inner) => inner.describe("Text"),
  refined: (inner) => inner.refine(() => true),
  piped: (inner) => inner.pipe(z.any()),
  lazy: (inner) => z.lazy(() => inner),
  named: (inner) => inner.meta({ id: crypto.randomUUID() }),
  member: (inner) => z.union([z.number(), inner]),
};

test("a meaning survives any two wrappers, inside or outside them", () => {
  for (const [first, inner] of Object.entries(WRAPPERS)) {
    for (const [second, outer] of Object.entries(WRAPPERS)) {
      const meaning = power("net:${value}");
      const entry = z.object({ id: z.string() }).meta(power("net:${id}"));
      for (const [field, value] of [
        [outer(inner(z.string().meta(meaning))), "a"],
        [outer(inner(z.string())).meta(meaning), "a"],
        [outer(inner(entry)), { id: "a", later: 1 }],
      ]) {
        assert.deepEqual(keysOf(field, value), ["net:a"], `${first}, then ${second}`);
      }
    }
  }
});

test("a default brings its powers, also above a transform", () => {
  const site = z.object({ host, label: z.string().transform((text) => text.length) });
  const sites = [{ host: "a.test", label: "A" }];
  for (const field of [
    z.array(host).default(["a.test"]),
    host.default("a.test"),
    z.array(site).default(sites),
    z.array(site).prefault(sites),
    z.array(site).catch(sites),
  ]) {
    assert.deepEqual(keysOf(field, undefined), ["net:a.test"]);
  }
});

test("a meaning never reads a value that the host gets otherwise", () => {
  const net = power("net:${value}");
  const widened = (name) => `*.${name}`;
  const shellIf = (when) => z.string().meta(power("shell", "runs", { when }));
  for (const [field, message] of [
    [host.transform(widened), /`transform`/],
    [z.string().transform(widened).meta(net), /`transform`/],
    [z.string().overwrite(widened).meta(net), /`overwrite`/],
    [z.array(host).transform((hosts) => [...hosts, "b.test"]), /`transform`/],
    [z.object({ host }).overwrite((site) => ({ host: widened(site.host) })), /`overwrite`/],
    [z.object({ id: z.string(), run: z.string().transform(widened) }).meta(power("job:${id}")), /`transform`/],
    [z.string().meta(net).pipe(z.coerce.number()), /`transform`/],
    [z.object({ admin: z.stringbool() }).meta(power("a", "s", { when: "admin == 'true'" })), /`stringbool`/],
    [z.object({ safe: z.stringbool(), run: shellIf("!safe") }), /reads `safe`.*`stringbool`/],
    [z.object({ safe: z.coerce.boolean(), run: shellIf("!safe") }), /reads `safe`.*`coerce`/],
    [z.object({ port: z.coerce.number(), runs: z.array(shellIf("(port<1024)")) }), /reads `port`/],
    [z.object({ mode: z.string().trim(), at: z.object({ run: shellIf("../mode == 'w'") }) }), /reads `mode`/],
    [z.object({ at: z.object({ port: z.coerce.number() }), run: shellIf("at.port == 22") }), /reads `at`/],
    [z.object({ port: z.coerce.number() }).and(z.object({ run: shellIf("port == 22") })), /reads `port`/],
    [z.object({ port: z.preprocess(Number, z.number()), run: shellIf("port == 22") }), /reads `port`/],
    [z.object({ safe: z.coerce.boolean(), file: z.string().meta(power("${safe?read:write}")) }), /reads `safe`/],
    [z.object({ to: z.string().transform(widened), on: z.boolean().meta(power("net:${to}")) }), /reads `to`/],
  ]) {
    refuses("invalid-schema", () => formatOf(field), message);
    refuses("invalid-schema", () => formatOf(field), /^field: /);
  }
});

test("a value that no meaning compares may be rewritten", () => {
  const run = z.string().meta(power("shell", "runs", { when: "mode == 'port'" }));
  const beside = z.object({ port: z.coerce.number(), quiet: z.stringbool(), mode: z.string(), run });
  assert.deepEqual(keysOf(beside, { port: "1", quiet: "no", mode: "port", run: "a" }), ["shell"]);
  const job = z.object({ id: z.string().trim().toLowerCase().normalize() }).meta(power("job:${id}"));
  const named = z.object({ id: z.string().transform((id) => [id]), jobs: z.array(job) }).meta({ identity: "${id}" });
  assert.deepEqual(keys(Format.fromZod(named).powers({ id: "p", jobs: [{ id: "a" }] }).powers), ["job:a"]);
});

test("records, tuples, intersections, tagged unions and recursion carry meanings", () => {
  assert.deepEqual(keysOf(z.record(z.string(), z.string().meta(power("env:${$key}"))), { A: "1" }), ["env:A"]);
  assert.deepEqual(keysOf(z.tuple([z.number(), host]), [1, "a.test"]), ["net:a.test"]);
  const both = z.object({ host }).and(z.object({ id: z.string() }).meta(power("job:${id}")));
  assert.deepEqual(keysOf(both, { host: "a.test", id: "j" }).sort(), ["job:j", "net:a.test"]);
  const strict = z.strictObject({ host }).and(z.strictObject({ id: z.string() }).meta(power("job:${id}")));
  assert.deepEqual(keysOf(strict, { host: "a.test", id: "j" }).sort(), ["job:j", "net:a.test"]);
  const cards = z
    .discriminatedUnion("kind", [
      z.object({ kind: z.literal("cli"), id: z.string(), host }),
      z.object({ kind: z.literal("web"), id: z.string() }),
    ])
    .meta(power("card:${id}"));
  assert.deepEqual(keysOf(cards, { kind: "cli", id: "c", host: "a.test", later: 1 }), ["card:c", "net:a.test"]);
  assert.deepEqual(keysOf(cards, { kind: "web", id: "c", host: "a.test" }), ["card:c"]);
  const tree = z.object({
    host,
    get next() {
      return tree.optional();
    },
  });
  assert.deepEqual(keysOf(tree, { host: "a.test", next: { host: "b.test" } }), ["net:a.test", "net:b.test"]);
});

test("the member of a union that zod takes always counts", () => {
  const meaning = power("first");
  for (const [member, value] of [
    [z.object({ id: z.string() }), { id: "a", later: 1 }],
    [z.string().regex(/^admin$/i), "ADMIN"],
    [z.string().trim().max(1), " a "],
    [z.url(), "https://例え.test/a b"],
    [z.object({ size: z.coerce.number() }), { size: "5" }],
  ]) {
    assert.equal(member.safeParse(value).success, true);
    assert.deepEqual(keysOf(z.union([member.meta(meaning), z.unknown()]), value), ["first"]);
  }
});

test("unknown keys are dropped, refused or kept, as by zod", () => {
  const given = { id: "a", later: 1 };
  for (const object of [z.object, z.strictObject, z.looseObject]) {
    const plain = object({ id: z.string() });
    for (const schema of [plain, plain.meta({ id: "Named" }).describe("Text")]) {
      assert.deepEqual(formatOf(schema).safeParse({ field: given }).data?.field, schema.safeParse(given).data);
    }
  }
  const { diagnostics } = formatOf(host.optional()).check('{ "feild": "a" }', { strict: true });
  assert.equal(diagnostics[0].suggestion, "field");
  assert.deepEqual(formatOf(z.tuple([z.string().startsWith("a"), z.cuid2(), z.custom()])).unsupplied(), []);
});

test("a meaning that would be lost is an error that names its field", () => {
  for (const [field, message] of [
    [z.string().pipe(host), /output side/],
    [z.string().transform(JSON.parse).pipe(z.array(host)), /output side/],
    [z.preprocess((value) => [value].flat(), z.array(host)), /preprocess/],
    [z.preprocess(String, z.string()).meta(power("a")), /preprocess/],
    [z.coerce.string().optional().meta(power("a:${value}")), /coerced/],
    [host.trim(), /`trim`/],
    [z.object({ port: z.coerce.number() }).meta(power("a", "s", { when: "port == 22" })), /`coerce`/],
    [z.set(host), /inside a set/],
    [z.map(z.string(), host), /inside a map/],
    [z.templateLiteral(["https://", host]), /template_literal/],
    [z.record(host, z.boolean()), /record's keys/],
    [z.union([host.catch("a.test"), z.number()]), /union/],
    [z.looseRecord(z.string().regex(/^a/i), host), /flags/],
    [z.record(z.enum(["main"]), host.default("a.test")), /default/],
    [z.tuple([z.number(), host.default("a.test")]), /default/],
    [host.optional().pipe(z.string().default("a.test")), /default/],
    [host.optional().meta(power("other")), /replace/],
    [z.string().meta({ ...power("a"), "x-power": power("b").power }), /replace/],
    [z.string().meta({ powers: [power("a").power] }), /did you mean `power`/],
    [z.string().meta(power("net:{value}")), /\$\{value\}/],
    [z.string().meta(power("net:${value")), /never closed/],
  ]) {
    refuses("invalid-schema", () => formatOf(field), message);
    refuses("invalid-schema", () => formatOf(field), /^field: /);
  }
  refuses("invalid-schema", () => formatOf(z.string().meta(power("net:${hots}"))), /hots/);
  refuses("invalid-schema", () => formatOf(z.string().meta(power("a", "s", { implies: "nothing" }))), /nothing/);
});

test("anything but a schema of a recent zod is refused", () => {
  const older = z.object({});
  older._zod.version = { major: 4, minor: 3, patch: 6 };
  for (const schema of [undefined, {}, { type: "object" }, mini.object({}), older]) {
    refuses("invalid-argument", () => Format.fromZod(schema), /zod/);
  }
});
