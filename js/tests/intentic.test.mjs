import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Format } from "declarant";
import * as intentic from "declarant/intentic";
import { manifestJsonSchema } from "declarant/intentic/schema";
import { CHECKOUT, example, readJson, refuses } from "./support.mjs";

const { ExtensionManifestSchema, diffPowers, fieldApplies } = intentic;
const minimal = { publisher: "acme", name: "notes", version: "1.0.0", engines: { intentic: "^2" } };
const asking = (...sandbox) => ({ ...minimal, permissions: { sandbox } });
const card = {
  kind: "cli",
  id: "ledger",
  catalog: { name: "Ledger", description: "Accounts", category: "finance" },
  fields: [{ key: "token", label: "Token", secret: true }],
  env: {},
  skill: "ledger.md",
};

test("a manifest with no unknown key parses to itself", () => {
  for (const name of ["inbox-1.0", "parcels"]) {
    assert.deepEqual(ExtensionManifestSchema.parse(example(name)), example(name));
  }
  assert.equal(intentic.extensionIdOf(minimal), "acme.notes");
});

test("its rules hold, also those that JavaScript's RegExp and URL decide", () => {
  const isValid = (fields) => ExtensionManifestSchema.safeParse({ ...minimal, ...fields }).success;
  const withCard = (fields) => isValid({ server: "s.js", contributes: { capabilities: [{ ...card, ...fields }] } });
  assert.equal(isValid({ entry: "../main.js" }), false);
  assert.equal(isValid({ contributes: { tools: {} } }), false);
  assert.deepEqual(
    ["(?<=a)\\p{L}", "a{"].map((target) => withCard({ channel: { publish: { target } } })),
    [true, false],
  );
  assert.deepEqual(
    ["app:home", "/home"].map((homeUrl) => withCard({ kind: "browser", homeUrl })),
    [true, false],
  );
  assert.deepEqual(ExtensionManifestSchema.unsupplied(), []);
});

test("each point has a format for one entry", () => {
  const formats = Object.keys(intentic).filter((name) => name.endsWith("ContributionSchema"));
  assert.equal(formats.length, intentic.CONTRIBUTION_POINTS.length);
  for (const name of formats) {
    assert.equal(intentic[name].safeParse(1).success, false, name);
    assert.deepEqual(intentic[name].unsupplied(), [], name);
  }
  assert.equal(intentic.BinContributionSchema.parse("bin"), "bin");
  assert.deepEqual(intentic.CapabilityFieldSchema.parse(card.fields[0]), card.fields[0]);
});

test("an entry's format is the one that its own schema gives", () => {
  const manifests = readdirSync(join(CHECKOUT, "examples/intentic"), { recursive: true })
    .filter((name) => name.endsWith("intentic-extension.json"))
    .map((name) => readJson(CHECKOUT, "examples/intentic", name));
  const entries = manifests.flatMap(({ contributes = {} }) => Object.values(contributes).flat());
  const values = [...entries, ...card.fields, "bin", {}].flatMap((entry) => [entry, { ...entry, later: 1 }]);
  for (const name of Object.keys(intentic).filter((name) => /(Contribution|Field)Schema$/.test(name))) {
    const cut = intentic[name];
    const named = Format.fromSchema(cut.schema()).unsupplied();
    const rules = Object.fromEntries(named.map((rule) => [rule, () => undefined]));
    const read = Format.fromSchema(cut.schema(), { rules });
    for (const text of values.map((value) => JSON.stringify(value))) {
      assert.deepEqual(cut.check(text, { strict: true }), read.check(text, { strict: true }), `${name}: ${text}`);
      if (read.check(text).valid) {
        assert.deepEqual(cut.powers(text), read.powers(text), `${name}: ${text}`);
      }
    }
  }
});

test("an entry alone has its own rules, and none of the manifest's", () => {
  const cards = intentic.CapabilityContributionSchema;
  assert.deepEqual(cards.parse({ ...card, mcp: "tools", later: 1 }), { ...card, mcp: "tools" });
  assert.equal(cards.safeParse({ ...card, refreshToken: { field: "other", boundTo: [] } }).success, false);
  const routes = intentic.PublicRouteContributionSchema;
  assert.equal(routes.safeParse({ path: "in", methods: ["GET"] }).success, true);
  assert.deepEqual(routes.safeParse({ path: "in", methods: ["GET"], key: true }).error.issues[0].path, ["key"]);
});

test("diffPowers adds all that needs approval, and nothing that is covered", () => {
  const counts = (...args) => Object.values(diffPowers(...args)).map((sentences) => sentences.length);
  assert.deepEqual(counts(undefined, asking("GET /notes/*")), [1, 0, 0]);
  assert.deepEqual(counts(asking("GET /notes/*"), asking("GET /notes/today")), [0, 1, 1]);
  assert.match(diffPowers(asking("GET /notes/today"), asking("GET /notes/*")).added[0], /GET \/notes\/\*/);

  const running = (command) => ({ ...minimal, contributes: { processes: [{ name: "sync", command }] } });
  assert.deepEqual(counts(running("old"), running("new"), { pin: ["process:*"] }), [1, 0, 0]);
  assert.deepEqual(counts(running("old"), running("new")), [1, 0, 0]);
  assert.deepEqual(diffPowers(running("old"), running("sh b.sh"), { failOn: "added" }), {
    added: [],
    removed: [],
    unchanged: [],
    changed: ['runs "sh b.sh" in the background'],
  });
  assert.match(diffPowers(minimal, { ...minimal, publisher: "other" }).added[0], /other\.notes/);
});

test("tool servers and effects", () => {
  const contributes = {
    processes: [{ name: "sync", command: "node sync.js", port: "auto" }],
    tools: { process: "sync", path: "mcp" },
    capabilities: [{ ...card, mcp: "ledger", pack: "ledger" }],
  };
  const manifest = { ...minimal, server: "server.js", contributes };
  assert.deepEqual(intentic.toolServersOf(manifest), [
    { serve: { by: "process", process: "sync", path: "mcp" } },
    { perCard: "ledger", serve: { by: "backend", path: "ledger" } },
  ]);
  assert.deepEqual(intentic.extensionEffects(manifest), [
    { effect: "process", names: ["sync"] },
    { effect: "mcp", names: [] },
  ]);
  assert.deepEqual(
    intentic.cardEffects(manifest, 0).map(({ effect }) => effect),
    ["image", "mcp"],
  );
  refuses("invalid-argument", () => intentic.cardEffects(manifest, -1));
});

test("minting kinds, reserved names and engine ranges", () => {
  assert.deepEqual(intentic.mintingKinds().sort(), ["cli", "device", "mcp", "phone", "webext"]);
  assert.deepEqual(
    ["cli", "browser"].map((kind) => intentic.isNameReserved(kind, "web")),
    [true, false],
  );
  const admits = (range) => intentic.satisfiesEngines(range, "2.5.0");
  assert.deepEqual(["^2.4", "2.5", "^2.6", ">=1"].map(admits), [true, true, false, false]);
});

test("a field applies by its condition, and a kind has its discriminator", () => {
  assert.equal(fieldApplies({}, {}), true);
  assert.equal(fieldApplies({ when: "mode in ['a', 'b'] && !off" }, { mode: "b", off: undefined }), true);
  assert.equal(fieldApplies({ when: "on == true" }, { on: "true" }), true);
  assert.equal(fieldApplies({ when: "count > 1" }, { count: "2" }), false);
  refuses("invalid-condition", () => fieldApplies({ when: "a ==" }, {}));
  assert.deepEqual(["cli", "browser", "agent"].map(intentic.contributionDiscriminator), [
    "provider",
    "platform",
    undefined,
  ]);
});

test("the schema is the published one, with its hover text", () => {
  assert.deepEqual(manifestJsonSchema(), readJson(CHECKOUT, "authoring-schema.json"));
  assert.equal(intentic.MANIFEST_SCHEMA_URL, manifestJsonSchema().$id);
  assert.equal(intentic.CONTRIBUTION_POINTS[0].name, "views");
  assert.ok(intentic.CONTRIBUTION_POINTS.every(({ description }) => description.length > 0));
});

test("diffPowers and powersOf take whatever parse accepted", () => {
  const withDefault = (value) => {
    const setting = { key: "most", type: "number", title: "Most", env: "MOST", default: value };
    return { ...minimal, later: 1, contributes: { settings: [setting] } };
  };
  for (const read of [(raw) => raw, ExtensionManifestSchema.parse]) {
    const [before, after] = [2 ** 60, 1e21].map(withDefault).map(read);
    assert.deepEqual([diffPowers(before, before).added.length, diffPowers(before, after).added.length], [0, 1]);
    assert.deepEqual([...intentic.powersOf(after).keys()], ["setting-env:most"]);
  }
  const changed = Object.assign(ExtensionManifestSchema.parse({ ...minimal, later: 1 }), { entry: "main.js" });
  assert.deepEqual(diffPowers(minimal, changed).added, [intentic.powersOf(changed).get("entry")]);
});

test("fieldApplies takes any values of a form", () => {
  const cycle = {};
  cycle.self = cycle;
  const values = { nan: NaN, most: Infinity, big: 5n, cycle, none: [], holes: [1, undefined], half: "\uD800" };
  Object.assign(values, { file: new Blob([]), call() {}, unused: "a".repeat(2 ** 25) });
  for (const when of [
    "nan == 'NaN' && !(nan > 0) && most > 1",
    "big == 5 && !(big > 1)",
    "cycle == '[object Object]' && file == '[object Blob]'",
    "none && none == '' && holes == '1,'",
    "half && call",
  ]) {
    assert.deepEqual([fieldApplies({ when }, values), fieldApplies({ when: `!(${when})` }, values)], [true, false]);
  }
});

test("publicRouteFor gives the first route that takes a request", () => {
  const routes = [
    { path: "hooks/new", methods: ["POST"] },
    { path: "hooks/*", methods: ["GET", "POST"] },
  ];
  const position = (method, ...segments) => routes.indexOf(intentic.publicRouteFor(routes, method, segments));
  assert.deepEqual([position("post", "hooks", "new"), position("GET", "hooks", "new")], [0, 1]);
  assert.deepEqual([position("POST", "hooks", "new?a"), position("POST", "hooks", "a/b")], [1, 1]);
  for (const segments of [[], ["hooks/new"], ["hooks", ""], ["hooks", ".."], ["hooks", "a\\b"], ["hooks", "a", "b"]]) {
    assert.equal(position("POST", ...segments), -1, segments.join());
  }
  assert.equal(position("PUT", "hooks", "new"), -1);
  refuses("invalid-argument", () => intentic.publicRouteFor(routes, "GET", "hooks/new"));
});
