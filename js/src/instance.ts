// The life of one WebAssembly instance: its calls, its objects, and its recovery from a trap.

import { DeclarantError } from "./errors.js";

interface Bindings {
  __wbg_reset_state(): void;
}

interface Handle {
  free(): void;
}

export class Instance<B extends Bindings> {
  readonly #bindings: B;
  readonly #pools: Pool<Handle>[] = [];
  /** Above one while a host's rule or scope makes a call of its own. */
  #depth = 0;
  #hasTrapped = false;

  constructor(bindings: B) {
    this.#bindings = bindings;
  }

  /** A place for objects of the module, which keeps at most `capacity` of them between calls. */
  pool<H extends Handle>(capacity: number): Pool<H> {
    const pool = new Pool<H>(capacity);
    this.#pools.push(pool);
    return pool;
  }

  /** Runs `work` on the module. What Rust refuses on purpose is a string, which `refused` makes an error of. */
  call<T>(work: (bindings: B) => T, refused?: (refusal: string) => Error): T {
    this.#depth += 1;
    try {
      return work(this.#bindings);
    } catch (error) {
      if (error instanceof DeclarantError) {
        throw error;
      }
      if (typeof error === "string" && refused) {
        throw refused(error);
      }
      this.#hasTrapped = true;
      throw new DeclarantError("engine-failure", `the engine stopped, and starts afresh: ${String(error)}`, {
        cause: error,
      });
    } finally {
      this.#depth -= 1;
      if (this.#depth === 0) {
        this.#tidy();
      }
    }
  }

  #tidy(): void {
    if (this.#hasTrapped) {
      // A trap does not unwind, so the stack and the heap cannot be trusted.
      this.#hasTrapped = false;
      for (const pool of this.#pools) {
        pool.forgetAll();
      }
      this.#bindings.__wbg_reset_state();
    }
    for (const pool of this.#pools) {
      pool.trim();
    }
  }
}

/**
 * A cache of objects in a module, each of which its owner can build again. Callers free nothing, and finalizers
 * would not do: none runs until the caller's loop has ended.
 */
export class Pool<H extends Handle> {
  readonly #capacity: number;
  readonly #handles = new Map<object, H>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(owner: object, build: () => H): H {
    let handle = this.#handles.get(owner);
    if (handle === undefined) {
      handle = build();
      this.#handles.set(owner, handle);
    }
    return handle;
  }

  /** Frees the oldest objects beyond the capacity. */
  trim(): void {
    if (this.#handles.size <= this.#capacity) {
      return;
    }
    for (const [owner, handle] of [...this.#handles].slice(0, -this.#capacity)) {
      this.#handles.delete(owner);
      handle.free();
    }
  }

  /** For an instance that is being replaced. */
  forgetAll(): void {
    this.#handles.clear();
  }

  /** Takes an object out, so that it can be changed. */
  take(owner: object, build: () => H): H {
    const handle = this.#handles.get(owner) ?? build();
    this.#handles.delete(owner);
    return handle;
  }
}
