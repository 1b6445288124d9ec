// `declarant/intentic`: intentic's extension manifest, under the names that intentic's own package has.

import facts from "#data/intentic-facts";
import * as wasm from "#wasm/intentic";
import { invalidArgument, knownOptions, list, object, optionalText, text, texts } from "../arguments.js";
import type { Format } from "../format.js";
import { makeFormat, withHandle } from "../make-format.js";
import { manifestOf, originOf, writtenOf } from "../manifest.js";
import { type ReviewOptions, reviewOf } from "../review.js";
import { isBytes } from "../utf8.js";
import { formValues } from "./form-values.js";
import { engine, manifestSource } from "./formats.js";
import type { CardField, Contributes, Manifest } from "./types.js";

export * from "../common.js";
export type { Format } from "../format.js";
export * from "./entries.js";
export type * from "./types.js";

/** The contents of `intentic-extension.json`. */
export type ExtensionManifest = Manifest;

/** The manifest's format, with all of its rules. */
export const ExtensionManifestSchema: Format<ExtensionManifest> = makeFormat(manifestSource);

/** Where the authoring schema is served, for an author's `$schema`. */
export const MANIFEST_SCHEMA_URL: string = facts.url;

/** A key of `contributes`. */
export interface ContributionPoint {
  readonly name: keyof Contributes;
  readonly description: string;
}

/** Every contribution point, in the schema's order. */
export const CONTRIBUTION_POINTS = facts.points as readonly ContributionPoint[];

/** The host's own servers. A connection of a minting kind cannot have one of these ids. */
export const RESERVED_NAMES: readonly string[] = wasm.reserved_names();

/** The name that an extension is installed and approved under. */
export function extensionIdOf(manifest: Pick<ExtensionManifest, "publisher" | "name">): string {
  const { publisher, name } = object(manifest, "the manifest");
  return `${text(publisher, "`publisher`")}.${text(name, "`name`")}`;
}

/** Each power's sentence by its key, in the manifest's order. */
export function powersOf(manifest: ExtensionManifest | string | Uint8Array): Map<string, string> {
  const { powers } = ExtensionManifestSchema.powers(textOf(manifest));
  return new Map(powers.map((power) => [power.key, power.sentence]));
}

/** An update, in sentences for the owner. */
export interface PowersDiff {
  /** All that needs approval: new powers that nothing covers, changes that ask, and every other reason. */
  added: string[];
  removed: string[];
  /** The new version's other powers, which stay within what was approved. */
  unchanged: string[];
  /** Only under `failOn: "added"`, and only if there are any: the powers that grew or changed without asking. */
  changed?: string[];
}

/** What an update asks for, from files' bytes, texts or values. With no `before`, it is a first install. */
export function diffPowers(
  before: ExtensionManifest | string | Uint8Array | undefined,
  after: ExtensionManifest | string | Uint8Array,
  options?: Pick<ReviewOptions, "failOn" | "pin">,
): PowersDiff {
  const review = reviewOf(knownOptions(options, ["failOn", "pin"]));
  const approved = before === undefined ? undefined : manifestOf(engine, textOf(before), {});
  const requested = manifestOf(engine, textOf(after), {});
  const lists = withHandle(manifestSource, (format) => wasm.diff_powers(format, approved, requested, review));
  const [added, removed, unchanged, changed] = JSON.parse(lists) as [string[], string[], string[], string[]];
  return changed.length > 0 ? { added, removed, unchanged, changed } : { added, removed, unchanged };
}

/** The first route that takes a request from the internet. `segments` are those of its path after the door. */
export function publicRouteFor<Route extends { readonly path: string; readonly methods: readonly string[] }>(
  routes: readonly Route[],
  method: string,
  segments: readonly string[],
): Route | undefined {
  // A decoded segment may hold these, and is still one segment. No route's own path has a `%`.
  const escaped = texts(segments, "the segments").map((segment) => segment.replace(/[/?]/g, encodeURIComponent));
  const request = [text(method, "the method"), escaped.join("/")] as const;
  return list(routes, "the routes").find((route) => {
    const path = text(object(route, "a route").path, "a route's `path`");
    const methods = texts(route.methods, "a route's `methods`");
    return engine.call(() => wasm.public_route_takes(path, methods, ...request));
  });
}

/** Who answers a tool server's requests. */
export type ToolServe =
  { by: "host" } | { by: "backend"; path: string } | { by: "process"; process: string; path: string };

/** A server of tools for the agent. */
export interface ToolServer {
  /** The card that has one server for each connection. Without it, there is one for the extension. */
  perCard?: string;
  serve: ToolServe;
}

/** The server of `contributes.tools`, then one for each other card with the older `mcp`. */
export function toolServersOf(manifest: ExtensionManifest): ToolServer[] {
  return JSON.parse(ask(manifest, wasm.tool_servers)) as ToolServer[];
}

/** An effect that the catalogue discloses. */
export interface Disclosure {
  /** `image`, `process` or `mcp`. */
  effect: string;
  /** The `name` of each cause that has one, as processes do. */
  names: string[];
}

/** What installing the extension does, its cards left out. */
export function extensionEffects(manifest: ExtensionManifest): Disclosure[] {
  return JSON.parse(ask(manifest, wasm.effects)) as Disclosure[];
}

/** What connecting the card at this position in `contributes.capabilities` does. */
export function cardEffects(manifest: ExtensionManifest, position: number): Disclosure[] {
  // WebAssembly would wrap any other number around.
  if (position !== position >>> 0) {
    throw invalidArgument("the card's position must be a whole number from 0");
  }
  return JSON.parse(ask(manifest, (format, json) => wasm.effects(format, json, position))) as Disclosure[];
}

/** The kinds of connection that become an `mcp__<id>__` server. */
export function mintingKinds(): string[] {
  return withHandle(manifestSource, wasm.minting_kinds);
}

/** Whether the host must refuse this id for a connection of this kind. */
export function isNameReserved(kind: string, id: string): boolean {
  return withHandle(manifestSource, (format) =>
    wasm.is_name_reserved(format, text(kind, "the kind"), text(id, "the id")),
  );
}

/** Whether an `engines.intentic` range admits a host's version. A range is `X.Y.Z` or `^X.Y.Z`; no other admits any. */
export function satisfiesEngines(range: string, version: string): boolean {
  return engine.call(() => wasm.satisfies_engines(text(range, "the range"), text(version, "the version")));
}

/** Whether a field of a card's form is in use: it has no `when`, or its `when` holds over the form's values. */
export function fieldApplies(field: Partial<CardField>, values: Readonly<Record<string, unknown>>): boolean {
  const condition = optionalText(object(field, "the field").when, "`when`");
  if (condition === undefined) {
    return true;
  }
  const json = engine.json(formValues(condition, values));
  return engine.call(() => wasm.when_holds(condition, engine.bytes(json)));
}

/** The key of a connection's configuration that names its card. For `device` and `phone` it is not confirmed. */
export function contributionDiscriminator(kind: string): string | undefined {
  return engine.call(() => wasm.discriminator(text(kind, "the kind")));
}

/** intentic is JavaScript, so the value that it holds is what it acts on, whatever its text once had. */
function textOf(manifest: ExtensionManifest | string | Uint8Array): string | Uint8Array {
  return typeof manifest === "string" || isBytes(manifest)
    ? manifest
    : writtenOf(engine, manifest, originOf(manifest)).text;
}

function ask(manifest: ExtensionManifest, question: (format: wasm.Format, json: Uint8Array) => string): string {
  const json = engine.json(manifest);
  return withHandle(manifestSource, (format) => question(format, engine.bytes(json)));
}
