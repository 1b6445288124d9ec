/** Why a call failed. */
export type ErrorCode =
  | "denied"
  | "engine-failure"
  | "invalid-argument"
  | "invalid-condition"
  | "invalid-manifest"
  | "invalid-permission"
  | "invalid-schema"
  | "lock-damaged"
  | "lock-newer"
  | "needs-text"
  | "not-as-shown"
  | "stays-usable"
  | "too-large"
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
