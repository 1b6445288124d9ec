// The command's JSON, as types. docs/reference/commands.md describes each field.
// Where a manifest's number is beyond the safe integers, these hold its digits as a string.

/** Any value of JSON. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** One problem in a text. */
export interface Diagnostic {
  /** A stable name for the kind of problem, which `declarant explain` describes. */
  code: string;
  severity: "error" | "warning";
  message: string;
  /** The JSON Pointer of the value; for a missing field, of its object. */
  pointer: string;
  /** From 1. */
  line: number;
  /** From 1, in Unicode code points. An emoji is one column, and two units of a JavaScript string. */
  column: number;
  /** The line just past the problem's text. */
  end_line: number;
  /** The column just past the problem's text, in code points. */
  end_column: number;
  /** The name or value that was probably meant. */
  suggestion: string | null;
  /** The text to put in place of the problem's, if there is only one candidate. */
  replacement: string | null;
}

/** The verdict on a text. */
export interface CheckResult {
  /** Whether there is no error. There may be warnings. */
  valid: boolean;
  diagnostics: Diagnostic[];
}

/** How grave a power is. It changes no verdict. */
export type Level = "high" | "normal" | "low";

/** Something that the owner is asked for. */
export interface Power {
  /** What approvals compare. */
  key: string;
  /** What the owner reads. */
  sentence: string;
  /** Whether the extension runs without it. It is granted only by name. */
  optional: boolean;
  /** Whether it asks for itself. If not, it is only listed, and asks through what it implies. */
  asks: boolean;
  level: Level;
  /** The keys of the powers that come with it. */
  implies: string[];
  /** The other values that an update is compared by. */
  details: Json;
  effects: string[];
}

/** Something that narrows a power. */
export interface Restriction {
  key: string;
  sentence: string;
}

/** A power, as its manifest holds it. */
export interface RequestedPower extends Power {
  pointer: string;
  /** Whether a change to its details asks the owner under every `failOn`. */
  pinned: boolean;
  restrictions: Restriction[];
}

/** An entry whose id becomes an `mcp__<id>__` server. A format may add details. */
export interface Server {
  id: string;
  pointer: string;
  [detail: string]: Json;
}

/** What a manifest asks for. */
export interface Powers {
  powers: RequestedPower[];
  effects: string[];
  servers: Server[];
  /** The SHA-256 of the keys, in hex. */
  digest: string;
  /** A digest of all that an approval would store. */
  fingerprint: string;
  /** The name that approvals are kept under, if the format declares one. */
  identity: string | null;
  partial: boolean;
  /** The pointers of unknown keys and skipped entries. They grant nothing here, but a newer host may read them. */
  ignored: string[];
  /** Always empty, since a value that needs a rule which nothing supplies is refused. */
  skipped_rules: string[];
  /** The keys that `deny` refuses. */
  denied: string[];
}

/** A file or a folder that a manifest names. */
export interface NamedPath {
  /** From the extension's folder, as `fileHashes` spells it: without `.` parts or spare slashes. */
  path: string;
  pointer: string;
  kind: "file" | "folder";
  /** Whether it must exist. */
  required: boolean;
  /** Whether its spelling leads outside the folder on some system. Do not read such a path. */
  leaves_folder: boolean;
}

/** A power with a new key. */
export interface AddedPower extends Power {
  needs_approval: boolean;
  /** The key that already allows all that it does. */
  covered_by: string | null;
  /** A request that only the new version may make, if the scope can give one. */
  witness: Json;
}

/** A detail of a power that differs. */
export interface FieldChange {
  pointer: string;
  name: string;
  old: Json;
  new: Json;
}

/** A power whose key stayed and whose details did not. */
export interface ChangedPower extends Power {
  needs_approval: boolean;
  pinned: boolean;
  /** Whether the new details lie within the approved ones. */
  narrows: boolean;
  fields: FieldChange[];
}

/** A restriction that no longer holds. */
export interface LiftedRestriction extends Restriction {
  needs_approval: boolean;
  /** The key of a power that it narrowed. */
  power: string;
}

/** A pinned file whose contents are not those that were approved. */
export interface FileChange {
  path: string;
  change: "added" | "changed" | "missing" | "unread";
  needs_approval: boolean;
}

/** An effect that no power which asks accounts for. */
export interface NewEffect {
  name: string;
  pointer: string;
  /** The key of the power that it comes with. */
  power: string | null;
  /** Outside every power, the value that has it. */
  value: Json;
  needs_approval: boolean;
}

/** A changed value that no meaning covers, and that is not cosmetic. */
export interface UnwatchedChange {
  pointer: string;
  old: Json;
  new: Json;
}

/** One thing that the owner is asked about. */
export interface Reason {
  kind: "added" | "changed" | "lifted" | "file" | "effect" | "identity";
  /** The key of the power or the restriction, the file's path, the effect's name or the new identity. */
  key: string;
  /** Whole sentences, ready for a dialog. */
  sentence: string;
  level: Level;
}

/** What an update asks for. */
export interface Diff {
  /** Whether the owner must be asked before the update runs. Decide by this, and not by `added` alone. */
  needs_approval: boolean;
  /** Why it asks, gravest first. It is empty exactly when no approval is needed. */
  reasons: Reason[];
  /** What to give `approve` as `expect`, so that it approves only what the owner was shown. */
  fingerprint: string;
  added: AddedPower[];
  removed: Power[];
  changed: ChangedPower[];
  unchanged: Power[];
  lifted: LiftedRestriction[];
  files: FileChange[];
  effects: NewEffect[];
  /** They ask nothing, and a lock does not know them. */
  unwatched: UnwatchedChange[];
  /** Always empty, since a value that needs a rule which nothing supplies is refused. */
  skipped_rules: string[];
  /** The keys that `deny` refuses, new or not. They do not set `needs_approval`, since no approval can grant them. */
  denied: string[];
  /** The pointers of the new version's unknown keys and skipped entries. */
  ignored: string[];
  /** Set if the update has another identity, to which approvals do not carry over. */
  identity_change: { old: string; new: string } | null;
}

/** A place in a manifest, and what a change there does. */
export interface LintedField {
  /** With `*` for any item or free key. */
  pointer: string;
  change: "asks" | "listed" | "cosmetic" | "unwatched";
  /** The members of a union that this is about, if they differ. */
  cases: string[];
}

/** All that there is to say about a schema. */
export interface Lint {
  /** Whether there is no error. There may be warnings. */
  valid: boolean;
  /** `path` is the name of a referenced file, or empty for the schema itself. */
  diagnostics: (Diagnostic & { path: string })[];
  /** Empty if the schema cannot be read. */
  fields: LintedField[];
}
