// The peer: Ajv, set up for a schema of either draft.

import { readFileSync } from "node:fs";

/**
 * @param {string} schemaFile
 * @returns {Promise<(text: string) => boolean>} Whether a manifest's text is valid.
 */
export async function validatorFor(schemaFile) {
  const schema = JSON.parse(readFileSync(schemaFile, "utf8"));
  const Ajv = schema.$schema.includes("2020-12")
    ? (await import("ajv/dist/2020.js")).Ajv2020
    : (await import("ajv")).Ajv;
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  return (text) => Boolean(validate(JSON.parse(text.replace(/^\uFEFF/, ""))));
}
