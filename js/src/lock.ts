// Approvals.

import { flag, invalidArgument, knownOptions, optionalText, optionalTexts, text } from "./arguments.js";
import { type Bindings, Engine, type FormatHandle, type GateHandle, type LockHandle } from "./engine.js";
import type { Format } from "./format.js";
import { fromReport } from "./json.js";
import { handleOf, sourceOf } from "./make-format.js";
import { type Manifest, manifestOf } from "./manifest.js";
import type { Diff, Json } from "./results.js";
import { LOCK_OPTIONS, type LockOptions, type Review, reviewOf } from "./review.js";
import { isBytes, utf8 } from "./utf8.js";

/** What is granted. */
export interface ApproveOptions extends LockOptions {
  /** Grants just these keys. An optional power is granted only so. */
  only?: readonly string[] | undefined;
  /** With `only`, keeps everything that was granted before. */
  keep?: boolean | undefined;
  /** The `fingerprint` that the owner was shown. If the manifest has another now, the error is `not-as-shown`. */
  expect?: string | undefined;
  /**
   * The manifest's path from the lock's folder, which begins with `./` if you chose the `name`. By it,
   * `declarant review` tells that a manifest is gone.
   */
  location?: string | undefined;
}

/** Those options once they are checked, as `Choice` in crates/format reads them. */
interface Choice {
  only: string[] | undefined;
  keep: boolean;
  expect: string | undefined;
  location: string | undefined;
}

/** Answers a host's requests by what was granted when it was made. */
export interface Gate {
  /** Whether a request is allowed. It has a value for each hole of the family's key, in order. */
  readonly allows: (...request: Json[]) => boolean;
}

/** What is taken back. */
export interface RevokeOptions {
  /** Just these keys, or nothing if one of them was not granted. */
  only?: readonly string[] | undefined;
}

/** One version of a lock. Each engine caches its own reading of it, so a lock serves the formats of all. */
interface Version {
  /** The file, unless the lock is new. */
  text: string | undefined;
}

type Question<R> = (
  lock: LockHandle,
  format: FormatHandle,
  manifest: Manifest,
  name: string | undefined,
  review: Review,
) => R;

/**
 * What the owner granted, to any number of extensions. `new Lock()` has no entries.
 *
 * It takes a manifest as a format's `powers` does: at best, its file's bytes or its text.
 */
export class Lock {
  #version: Version = { text: undefined };

  /** Reads a lock file. One that is damaged, or from a newer release, is an error as a whole. */
  static parse(file: string | Uint8Array): Lock {
    const engine = Engine.any();
    const lock = new Lock();
    engine.call((bindings) =>
      engine.locks.get(lock.#version, () => bindings.Lock.parse(utf8(file, "the lock", engine.limits.lockBytes))),
    );
    lock.#version.text = isBytes(file) ? new TextDecoder().decode(file) : file;
    return lock;
  }

  /** The names that have an entry. */
  names(): string[] {
    return this.#read(Engine.any(), (lock) => lock.names());
  }

  /** Grants the manifest's required powers, in place of those granted before. It returns the keys now granted. */
  approve(format: Format, manifest: unknown, options?: ApproveOptions): string[] {
    const given = knownOptions(options, [...LOCK_OPTIONS, "only", "keep", "expect", "location"]);
    const name = optionalText(given.name, "`name`");
    const review = reviewOf(given);
    const only = optionalTexts(given.only, "`only`");
    const keep = flag(given.keep, "`keep`");
    if (keep && only === undefined) {
      throw invalidArgument("`keep` needs `only`");
    }
    const expect = optionalText(given.expect, "`expect`");
    const choice: Choice = { only, keep, expect, location: optionalText(given.location, "`location`") };
    const source = sourceOf(format);
    const { engine } = source;
    const requested = manifestOf(engine, manifest, given);
    return this.#change(engine, (lock) => lock.approve(handleOf(source), requested, name, review, choice));
  }

  /** Takes back everything that was granted under a name, or only some keys. */
  revoke(name: string, options?: RevokeOptions): void {
    const only = optionalTexts(knownOptions(options, ["only"]).only, "`only`");
    this.#change(Engine.any(), (lock) => {
      lock.revoke(text(name, "the name"), only);
    });
  }

  /** What a manifest asks for beyond its entry. With no entry, everything is added. */
  verify(format: Format, manifest: unknown, options?: LockOptions): Diff {
    return fromReport(this.#ask(format, manifest, options, (lock, ...request) => lock.verify(...request))) as Diff;
  }

  /** The keys of the manifest's powers that it may use now. */
  granted(format: Format, manifest: unknown, options?: LockOptions): string[] {
    return this.#ask(format, manifest, options, (lock, ...request) => lock.granted(...request));
  }

  /** A gate for the requests of one family, with the matcher that judges updates. */
  gate(format: Format, manifest: unknown, family: string, options?: LockOptions): Gate {
    const given = knownOptions(options, LOCK_OPTIONS);
    const name = optionalText(given.name, "`name`");
    const review = reviewOf(given);
    const familyName = text(family, "the family");
    const source = sourceOf(format);
    const { engine } = source;
    // The engine may drop the gate and build it again, by when the lock and the caller's buffer may have changed.
    const requested = manifestOf(engine, isBytes(manifest) ? new Uint8Array(manifest) : manifest, given);
    const lock = new Lock();
    lock.#version = this.#version;

    const handle = (bindings: Bindings): GateHandle =>
      engine.gates.get(lock, () => {
        const approvals = engine.locks.get(lock.#version, () => lock.#load(engine, bindings));
        return approvals.gate(handleOf(source), requested, name, review, familyName);
      });
    engine.call(handle);
    return {
      allows(...request) {
        const json = engine.json(request);
        return engine.call((bindings) => handle(bindings).allows(engine.bytes(json)));
      },
    };
  }

  /** The lock file, with the bytes that the command writes. A lock that was only read is as it was. */
  toString(): string {
    return this.#version.text ?? this.#read(Engine.any(), (lock) => lock.text());
  }

  #ask<R>(format: Format, manifest: unknown, options: LockOptions | undefined, question: Question<R>): R {
    const given = knownOptions(options, LOCK_OPTIONS);
    const name = optionalText(given.name, "`name`");
    const review = reviewOf(given);
    const source = sourceOf(format);
    const { engine } = source;
    const requested = manifestOf(engine, manifest, given);
    return this.#read(engine, (lock) => question(lock, handleOf(source), requested, name, review));
  }

  #read<R>(engine: Engine, work: (lock: LockHandle) => R): R {
    return engine.call((bindings) => work(engine.locks.get(this.#version, () => this.#load(engine, bindings))));
  }

  /** The new version counts only once the whole call has succeeded, so an error leaves the lock as it was. */
  #change<R>(engine: Engine, work: (lock: LockHandle) => R): R {
    const next: Version = { text: undefined };
    const result = engine.call((bindings) => {
      const lock = engine.locks.get(next, () => engine.locks.take(this.#version, () => this.#load(engine, bindings)));
      const outcome = work(lock);
      next.text = lock.text();
      return outcome;
    });
    this.#version = next;
    return result;
  }

  #load(engine: Engine, bindings: Bindings): LockHandle {
    const file = this.#version.text;
    return file === undefined
      ? bindings.Lock.empty()
      : bindings.Lock.parse(utf8(file, "the lock", engine.limits.lockBytes));
  }
}
