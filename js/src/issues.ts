// The error of a manifest that was refused.

import { DeclarantError, type Issue, type Path } from "./errors.js";

const MOST_LISTED = 5;

export function invalidManifest(issues: Issue[]): DeclarantError {
  const lines = issues.slice(0, MOST_LISTED).map(({ message, path }) => `${placeOf(path)}${message}`);
  if (issues.length > MOST_LISTED) {
    lines.push(`and ${String(issues.length - MOST_LISTED)} more`);
  }
  return new DeclarantError("invalid-manifest", lines.join("\n"), { issues });
}

/** A path as the start of a message. */
export function placeOf(path: Path): string {
  // A key is an author's text, and this message may reach a terminal.
  const steps = path.map((step) => String(step).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "\uFFFD"));
  return steps.length === 0 ? "" : `${steps.join(".")}: `;
}
