// `declarant/intentic/bundle`: what an extension's browser bundle imports.

import * as wasm from "#wasm/bundle";
import { flag, invalidArgument, knownOptions, object, texts } from "../arguments.js";
import { DeclarantError } from "../errors.js";
import { Instance } from "../instance.js";
import { isBytes, utf8 } from "../utf8.js";

export { DeclarantError } from "../errors.js";

const instance = new Instance(wasm);
const MOST_BYTES = wasm.file_limit();

/** Specifiers in order, each with its names if it has a list of them. */
type Modules = Map<string, string[] | undefined>;

/** The modules that the host publishes to a bundle. */
export const HOST_PUBLISHED_SPECIFIERS: readonly string[] = wasm.published();

/** The names that the host exports, by specifier. A specifier that is left out is not checked. */
export type HostExports = Readonly<Partial<Record<string, readonly string[]>>>;

/** How much of a bundle is read. */
export interface ScanOptions {
  /** Only the imports before the first other statement. That may miss names, and never invents one. */
  readonly leading?: boolean | undefined;
}

/** The names that a bundle imports from one module, and that the host does not export. */
export interface MissingImport {
  specifier: string;
  names: string[];
}

/** Every module that a bundle imports, once, in source order. `import()` of one literal counts. */
export function bundleSpecifiers(source: string): string[] {
  return [...scan(source, false).keys()];
}

/** The imported names of each specifier that has a `from` clause. A default import is `default`. */
export function bundleImportedNames(source: string, options?: ScanOptions): Map<string, string[]> {
  return new Map(named(scan(source, isLeading(options))));
}

/** The imported names that the host does not export. */
export function missingImports(source: string, hostExports: HostExports, options?: ScanOptions): MissingImport[] {
  const host = modulesOf(hostExports);
  const leading = isLeading(options);
  const missing: Modules = new Map();
  instance.call(() => {
    wasm.missing(bytesOf(source), leading, host, missing);
  });
  return named(missing).map(([specifier, names]) => ({ specifier, names }));
}

/** Why the host cannot load a bundle, in one sentence, or `undefined`. Names count only with `hostExports`. */
export function bundleProblem(source: string, hostExports: HostExports = {}): string | undefined {
  const host = modulesOf(hostExports);
  return instance.call(() => wasm.problem(bytesOf(source), host));
}

function scan(source: string, leading: boolean): Modules {
  const found: Modules = new Map();
  instance.call(() => {
    wasm.imports(bytesOf(source), leading, found);
  });
  return found;
}

function bytesOf(source: string): Uint8Array {
  if (isBytes(source)) {
    throw invalidArgument("the bundle must be a string");
  }
  const bytes = utf8(source, "the bundle", MOST_BYTES);
  if (bytes.length > MOST_BYTES) {
    throw new DeclarantError("too-large", `the bundle is over the limit of ${String(MOST_BYTES)} bytes`);
  }
  return bytes;
}

function isLeading(options: ScanOptions | undefined): boolean {
  return flag(knownOptions(options, ["leading"]).leading, "`leading`");
}

function modulesOf(hostExports: HostExports): Modules {
  const listed = Object.entries(object(hostExports, "the host's exports")).filter(([, names]) => names !== undefined);
  return new Map(listed.map(([specifier, names]) => [specifier, texts(names, `the exports of ${specifier}`)]));
}

function named(modules: Modules): [string, string[]][] {
  return [...modules].filter((module): module is [string, string[]] => module[1] !== undefined);
}
