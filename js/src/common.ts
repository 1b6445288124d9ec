// What `declarant` and `declarant/intentic` both export, so that a host needs only one of them.

export { DeclarantError, type ErrorCode, type Issue, type Path } from "./errors.js";
export type { Infer, ParseOptions, SafeParseResult, Syntax, TextOptions } from "./format.js";
export { type ApproveOptions, type Gate, Lock, type RevokeOptions } from "./lock.js";
export type * from "./results.js";
export type { LockOptions, ManifestOptions, ReviewOptions } from "./review.js";
