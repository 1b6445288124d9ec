/** Why a call failed. */
export type ErrorCode =
  | "denied"
  // The engine ran out of stack or memory, and has started afresh.
  | "engine-failure"
  // A wrong type, an unknown option, or a text with half a surrogate pair.
  | "invalid-argument"
  | "invalid-condition"
  // See `issues`. What JSON cannot hold, such as a cycle, `NaN` or a `Date`, is the issue `not-json`.
  | "invalid-manifest"
  | "invalid-permission"
  | "invalid-schema"
  | "lock-damaged"
  | "lock-newer"
  // A value may hold less than its text did.
  | "needs-text"
  | "not-as-shown"
  | "stays-usable"
  // A bundle is over the limit of a file.
  | "too-large"
  // `fileHashes` leaves out a path that the manifest names.
  | "unhashed-file"
  | "unknown-key"
  | "unknown-name";

/** Keys and list positions, from the top of a value. */
export type Path = (string | number)[];

/** One reason why a manifest was refused. */
export interface Issue {
  /** The diagnostic's code, which `declarant explain` describes. */
  code: string;
  message: string;
  /** Where the value is. For a missing field, where its object is. */
  path: Path;
}

/** Every error that this package throws. The call after it works as if it had not happened. */
export class DeclarantError extends Error {
  override readonly name = "DeclarantError";
  readonly code: ErrorCode;
  /** What is wrong with the manifest, if the code is `invalid-manifest`. */
  readonly issues: Issue[];

  constructor(code: ErrorCode, message: string, options: { issues?: Issue[]; cause?: unknown } = {}) {
    super(message, options);
    this.code = code;
    this.issues = options.issues ?? [];
  }
}
