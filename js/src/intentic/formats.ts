// The formats of intentic's manifest and of its entries. Each is built on first use.

import schemaText from "#data/intentic-rules";
import * as wasm from "#wasm/intentic";
import { isObject } from "../arguments.js";
import { Engine } from "../engine.js";
import type { Format } from "../format.js";
import { makeFormat, type Source } from "../make-format.js";
import type { Schema } from "../subschemas.js";
import type { Contributes } from "./types.js";

export const engine = Engine.start(wasm);

export const manifestSource: Source<wasm.Format> = { engine, schema: () => schemaText, build: wasm.manifest_format };

/** The name of a contribution point. */
export type Point = keyof Contributes;

/** One entry of a point: an item if the point is a list, or else its value. */
export type Entry<P extends Point> =
  NonNullable<Contributes[P]> extends (infer Item)[] ? Item : NonNullable<Contributes[P]>;

/** The format of one entry alone, with the rules that need no more of the manifest. */
export function entryFormat<P extends Point>(point: P): Format<Entry<P>> {
  return partFormat(point, (root) => {
    const value = partAt(root, ["properties", "contributes", "properties", point]);
    return isObject(value.items) ? value.items : value;
  });
}

/** The format of the part of the schema that `select` gives. Rust finds that part and its rules by `name`. */
export function partFormat<T>(name: string, select: (root: Schema) => Schema): Format<T> {
  function schema(): string {
    const root = JSON.parse(schemaText, withoutServers) as Schema;
    return JSON.stringify({ $schema: root.$schema, ...select(root), definitions: root.definitions });
  }
  return makeFormat({ engine, schema, build: () => wasm.entry_format(name) });
}

/** A server can be named after its extension, which an entry alone does not have. */
function withoutServers(key: string, value: unknown): unknown {
  return key === "x-mints-server" ? undefined : value;
}

export function partAt(root: Schema, keys: string[]): Schema {
  return keys.reduce((schema, key) => schema[key] as Schema, root);
}
