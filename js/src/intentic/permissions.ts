// `declarant/intentic/permissions`: the route gates, without the schema.

import * as wasm from "#wasm/routes";
import { object, optionalText, text, texts } from "../arguments.js";
import { DeclarantError } from "../errors.js";
import { Instance } from "../instance.js";
import { utf8 } from "../utf8.js";

export { DeclarantError } from "../errors.js";

const KEPT_LISTS = 1024;
/** `END_OF_ENTRY` in crates/routes. */
const END_OF_ENTRY = "#";

const instance = new Instance(wasm);
const compiled = instance.pool<wasm.Routes>(KEPT_LISTS);

/** The routes that every extension's backend may call, whatever it declared. */
export const EXTENSION_OWN_ROUTES: readonly string[] = wasm.own_routes();

/** Why an entry is not a route permission, or `undefined` if it is one. */
export function permissionProblem(entry: string): string | undefined {
  return instance.call(() => wasm.problem(text(entry, "the entry")));
}

/** Whether an entry such as `GET /notes/*` allows the request. It throws if any entry is malformed. */
export function sandboxRouteAllowed(entries: readonly string[], method: string, path: string): boolean {
  const list = texts(entries, "the entries");
  const isAllowed = instance.call(() =>
    wasm.sandbox_allows(joined(list), list.length, text(method, "the method"), text(path, "the path")),
  );
  return isAllowed ?? refuse(list);
}

/** `sandboxRouteAllowed` for one list, which is read once. */
export function compileRoutes(entries: readonly string[]): (method: string, path: string) => boolean {
  const list = texts(entries, "the entries");
  const build = (): wasm.Routes => wasm.Routes.compile(joined(list), list.length) ?? refuse(list);
  instance.call(() => compiled.get(list, build));
  return (method, path) =>
    instance.call(() => compiled.get(list, build).allows(text(method, "the method"), text(path, "the path")));
}

/** What an extension's backend declared. */
export interface ExtensionReach {
  /** Its `permissions.daemon`. */
  readonly permissions: readonly string[];
  /** The `provider` of its listener. */
  readonly listener?: string | undefined;
}

/** Whether a backend may make the request: by its own routes, then its listener's, then what it declared. */
export function extensionRouteReach(reach: ExtensionReach, method: string, path: string): boolean {
  const list = texts(object(reach, "the reach").permissions, "the permissions");
  const listener = optionalText(reach.listener, "the listener");
  const isAllowed = instance.call(() =>
    wasm.extension_allows(joined(list), list.length, listener, text(method, "the method"), text(path, "the path")),
  );
  return isAllowed ?? refuse(list);
}

function joined(entries: string[]): Uint8Array {
  return utf8(entries.length === 0 ? "" : entries.join(END_OF_ENTRY) + END_OF_ENTRY, "the entries", Infinity);
}

/** Names the first malformed entry. */
function refuse(entries: string[]): never {
  const entry = entries.find((candidate) => permissionProblem(candidate) !== undefined) ?? "";
  const message = `${JSON.stringify(entry)} is not a route permission: ${permissionProblem(entry) ?? ""}`;
  throw new DeclarantError("invalid-permission", message);
}
