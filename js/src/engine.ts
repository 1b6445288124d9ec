// A module that checks manifests. `declarant` and `declarant/intentic` each load one.

import type * as Wasm from "#wasm/engine";
import { DeclarantError, type ErrorCode, type Issue } from "./errors.js";
import { Instance, type Pool } from "./instance.js";
import { invalidManifest } from "./issues.js";
import { type Limits, toJson } from "./json.js";
import { utf8 } from "./utf8.js";

const KEPT_FORMATS = 64;
/** A lock can be large, and a host has one. */
const KEPT_LOCKS = 4;
const KEPT_GATES = 256;

/** What every such module has: the exports of crates/format. */
export type Bindings = Pick<typeof Wasm, "Lock" | "file_limit" | "lock_limit" | "nesting_limit" | "__wbg_reset_state">;
export type FormatHandle = Wasm.Format;
export type LockHandle = Wasm.Lock;
export type GateHandle = Wasm.Gate;

/** `Refusal` in crates/format. */
interface Refusal {
  code: ErrorCode;
  message: string;
  issues: Issue[];
}

let latest: Engine | undefined;

export class Engine {
  readonly formats: Pool<FormatHandle>;
  readonly locks: Pool<LockHandle>;
  readonly gates: Pool<GateHandle>;
  readonly limits: Limits & { lockBytes: number };
  readonly #instance: Instance<Bindings>;
  /** What the host's functions have thrown during the present call. */
  #hostErrors: unknown[] = [];

  constructor(bindings: Bindings) {
    this.#instance = new Instance(bindings);
    this.formats = this.#instance.pool(KEPT_FORMATS);
    this.locks = this.#instance.pool(KEPT_LOCKS);
    this.gates = this.#instance.pool(KEPT_GATES);
    this.limits = { bytes: bindings.file_limit(), nesting: bindings.nesting_limit(), lockBytes: bindings.lock_limit() };
  }

  /** Starts an engine, which work that names no format may then use. */
  static start(bindings: Bindings): Engine {
    latest = new Engine(bindings);
    return latest;
  }

  static any(): Engine {
    if (latest === undefined) {
      throw new DeclarantError("engine-failure", "import `declarant` or `declarant/intentic` first");
    }
    return latest;
  }

  call<T>(work: (bindings: Bindings) => T): T {
    const outerErrors = this.#hostErrors;
    this.#hostErrors = [];
    try {
      const result = this.#instance.call(work, errorOf);
      this.#throwHostError();
      return result;
    } catch (error) {
      this.#throwHostError();
      throw error;
    } finally {
      this.#hostErrors = outerErrors;
    }
  }

  /** Runs a host's function for Rust, through which nothing may be thrown. Its error ends the call afterwards. */
  runHostCode<T>(work: () => T, onError: T): T {
    if (this.#hostErrors.length > 0) {
      return onError;
    }
    try {
      return work();
    } catch (error) {
      this.#hostErrors.push(error);
      return onError;
    }
  }

  /** A value as JSON. Call it before `call`, since a getter in the value can run any code. */
  json(value: unknown): string {
    return toJson(value, this.limits);
  }

  /** A document's bytes, valid until the next are asked for. */
  bytes(source: string | Uint8Array): Uint8Array {
    return utf8(source, "the text", this.limits.bytes);
  }

  #throwHostError(): void {
    if (this.#hostErrors.length > 0) {
      throw this.#hostErrors[0];
    }
  }
}

function errorOf(json: string): DeclarantError {
  const { code, message, issues } = JSON.parse(json) as Refusal;
  return code === "invalid-manifest" ? invalidManifest(issues) : new DeclarantError(code, message);
}
