import assert from "node:assert/strict";
import { test } from "node:test";
import * as bundle from "declarant/intentic/bundle";
import * as permissions from "declarant/intentic/permissions";
import { refuses } from "./support.mjs";

test("the route gate and its compiled form agree", () => {
  const entries = ["GET /notes/*", " post  /é "];
  const compiled = permissions.compileRoutes(entries);
  for (const [method, path, expected] of [
    ["get", "/notes/today?raw", true],
    ["POST", "/é", true],
    ["HEAD", "/notes/today", false],
    ["GET", "/notes/%2e%2E", false],
    ["GET", "/notes/a/b", false],
  ]) {
    assert.equal(permissions.sandboxRouteAllowed(entries, method, path), expected, path);
    assert.equal(compiled(method, path), expected, path);
  }
  assert.equal(permissions.sandboxRouteAllowed([], "GET", "/"), false);
});

test("a list that changes is read again, and a compiled one is not", () => {
  const entries = ["GET /a"];
  const compiled = permissions.compileRoutes(entries);
  assert.equal(permissions.sandboxRouteAllowed(entries, "GET", "/a"), true);
  entries[0] = "GET /b";
  assert.deepEqual([permissions.sandboxRouteAllowed(entries, "GET", "/a"), compiled("GET", "/a")], [false, true]);
});

test("a malformed entry is an error, even after one that matches", () => {
  for (const entry of ["", "GET", "GET /a*", "GET /b#GET /c"]) {
    refuses("invalid-permission", () => permissions.sandboxRouteAllowed(["GET /a", entry], "GET", "/a"));
    refuses("invalid-permission", () => permissions.compileRoutes([entry]));
    assert.equal(typeof permissions.permissionProblem(entry), "string");
  }
});

test("a backend has its own routes, its listener's, and what it declared", () => {
  const reach = { permissions: ["GET /notes", "POST /listeners/*/state"], listener: "pager" };
  const allows = (request) => permissions.extensionRouteReach(reach, ...request.split(" "));
  assert.ok(permissions.EXTENSION_OWN_ROUTES.includes("GET /extension/settings"));
  assert.ok(["GET /extension/settings", "PUT /listeners/pager/state", "GET /notes"].every(allows));
  assert.ok(!["POST /listeners/other/state", "POST /notes"].some(allows));
});

const source =
  'import A, { ref as r } from "vue"; const é = "import \'no\'"; export { h } from "vue"; import(`./b.js`)';

test("a bundle's specifiers and names", () => {
  assert.deepEqual(bundle.bundleSpecifiers(source), ["vue", "./b.js"]);
  assert.deepEqual(bundle.bundleImportedNames(source), new Map([["vue", ["default", "ref", "h"]]]));
  assert.deepEqual(bundle.bundleImportedNames(source, { leading: true }), new Map([["vue", ["default", "ref"]]]));
  assert.deepEqual(bundle.missingImports(source, { vue: ["ref"] }), [{ specifier: "vue", names: ["default", "h"] }]);
});

test("a bundle's problem is a sentence, or undefined", () => {
  assert.match(bundle.bundleProblem(source), /\.\/b\.js/);
  assert.match(bundle.bundleProblem('import "lodash"'), /lodash/);
  assert.match(bundle.bundleProblem('import { gone } from "vue"', { vue: [] }), /gone/);
  for (const specifier of bundle.HOST_PUBLISHED_SPECIFIERS) {
    assert.equal(bundle.bundleProblem(`import { any } from "${specifier}"`), undefined);
  }
  refuses("invalid-argument", () => bundle.bundleProblem(source, new Map([["vue", []]])));
});
