// `declarant/intentic/schema`: the authoring schema, without an engine.

import schemaText from "#data/intentic-schema";

/** A new copy of the manifest's JSON Schema, with the hover text that `declarant/intentic` leaves out. */
export function manifestJsonSchema(): Record<string, unknown> {
  return JSON.parse(schemaText) as Record<string, unknown>;
}
