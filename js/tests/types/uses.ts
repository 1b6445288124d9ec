// What `tsc --strict` must accept, and on each marked line refuse.

import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { Format, type Infer, Lock } from "declarant";
import {
  type CapabilityContribution,
  CapabilityContributionSchema,
  type CapabilityField,
  diffPowers,
  type ExtensionManifest,
  ExtensionManifestSchema,
  fieldApplies,
  type ViewContribution,
} from "declarant/intentic";
import { bundleProblem } from "declarant/intentic/bundle";
import { sandboxRouteAllowed } from "declarant/intentic/permissions";
import { manifestJsonSchema } from "declarant/intentic/schema";
import { z } from "zod";
import type { Awkward } from "./awkward.js";

const manifest: ExtensionManifest = { publisher: "a", name: "b", version: "1", engines: { intentic: "^2" } };
export const routes: string[] = ExtensionManifestSchema.parse(manifest).permissions?.sandbox ?? [];
export const isAllowed: boolean = sandboxRouteAllowed(routes, "GET", "/");
export const sentences: string[] = diffPowers(undefined, manifest).added;
export const granted: string[] = new Lock().approve(ExtensionManifestSchema, manifest, { deny: ["bin"] });
export const fromTexts: string[] = diffPowers("{}", new Uint8Array()).added;
export const named: string[] = ExtensionManifestSchema.paths("{}", { syntax: "json" }).map(({ path }) => path);

// @ts-expect-error A required field is missing.
export const partial: ExtensionManifest = { publisher: "a", name: "b" };
// @ts-expect-error A closed object has no index signature.
export const misspelt: unknown = manifest.permisions;
// @ts-expect-error An enum has only its own values.
export const view: ViewContribution = { id: "a", label: "A", surface: "window" };
// @ts-expect-error There may be no problem.
export const problem: string = bundleProblem("");

export function environmentOf(card: CapabilityContribution): Record<string, string> {
  // @ts-expect-error Only some kinds have this field.
  console.log(card.env);
  return card.kind === "cli" ? card.env : {};
}

export function shownFields(raw: unknown): CapabilityField[] {
  const result = CapabilityContributionSchema.safeParse(raw);
  // @ts-expect-error There is data only after a success.
  console.log(result.data.id);
  return result.success ? result.data.fields.filter((field) => fieldApplies(field, {})) : [];
}

export const standard: StandardSchemaV1<ExtensionManifest> & StandardJSONSchemaV1 = ExtensionManifestSchema;
export const inferred: StandardSchemaV1.InferOutput<typeof ExtensionManifestSchema>["name"] = "b";

export const awkward = Format.fromSchema<Awkward>(manifestJsonSchema(), {
  rules: { short: (value) => (value === "" ? "this is empty" : undefined) },
  scopes: { same: (approved, wanted) => approved.find((power) => power.key === wanted.key) },
  refine: (value) => (value["max-size"] === 0 ? [{ code: "empty", message: "no room" }] : []),
});
export const odd: Infer<typeof awkward> = { type: "1.0", 名前: "a", gaps: ["*", null], version: 2, other: [] };
// @ts-expect-error A constant has one value.
export const version: Awkward = { version: 3 };
// @ts-expect-error Without a type, nothing is known of a manifest.
export const untyped: string = Format.fromSchema({}).parse({}).name;
// @ts-expect-error A rule returns a message, and is no predicate.
Format.fromSchema({}, { rules: { short: () => false } });
// @ts-expect-error There is no such syntax.
awkward.check("", { syntax: "xml" });

const fromZod = Format.fromZod(z.object({ port: z.string().transform(Number) }));
export const port: string = fromZod.parse({}).port;
// @ts-expect-error A format reads the input side.
export const transformed: number = fromZod.parse({}).port;
