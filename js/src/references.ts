// A schema and the files that it refers to, as texts that no later change by the caller reaches.

import { object, text } from "./arguments.js";
import type { Engine } from "./engine.js";
import { DeclarantError } from "./errors.js";
import type { SchemaSource } from "./options.js";
import { isBytes } from "./utf8.js";

export function schemaText(engine: Engine, schema: SchemaSource): string {
  try {
    if (typeof schema === "string") {
      return text(schema, "the schema").replace(/^\uFEFF/, "");
    }
    return isBytes(schema) ? new TextDecoder("utf-8", { fatal: true }).decode(schema) : engine.json(schema);
  } catch (cause) {
    const reason = cause instanceof DeclarantError ? cause.message : "the schema cannot be read as JSON in UTF-8";
    throw new DeclarantError("invalid-schema", reason, { cause });
  }
}

/** `References` in crates/engine. */
export class References {
  readonly #texts: [name: string, text: string][];

  constructor(engine: Engine, schemas: Readonly<Record<string, SchemaSource>> = {}) {
    const entries = Object.entries(object(schemas, "`references`"));
    this.#texts = entries.map(([name, schema]) => [name, schemaText(engine, schema)]);
  }

  /** The file whose name, counted from the root schema, is this absolute address. */
  textAt(address: string, rootAddress: string): string | undefined {
    const wanted = resolved(address, rootAddress);
    return this.#texts.find(([name]) => resolved(name, rootAddress) === wanted)?.[1];
  }
}

function resolved(name: string, base: string): string {
  return URL.canParse(name, base) ? new URL(name, base).href.replace(/#$/, "") : name;
}
