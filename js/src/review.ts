// The operator's options for judging an update.

import { invalidArgument, object, optionalTexts, text } from "./arguments.js";
import type { Syntax } from "./format.js";

/** How a manifest is read for a review. */
export interface ManifestOptions {
  /** The syntax of a text or of bytes. The default is the first that the schema names, or else JSON. */
  syntax?: Syntax | undefined;
  /** What `{$document}` inserts. The command takes the file's name without its ending. */
  documentName?: string | undefined;
}

/** How an update is judged. These are the command's flags of the same names. In a pattern, `*` is any text. */
export interface ReviewOptions extends ManifestOptions {
  /**
   * The default is `"changed"`, under which a changed detail asks. `"added"` lets one pass, and `"any"` also asks for a
   * new power that is optional or only listed.
   */
  failOn?: "added" | "changed" | "any" | undefined;
  /** Patterns for the keys of powers whose every change asks. */
  pin?: readonly string[] | undefined;
  /** Patterns for the keys of powers that no extension may have. Such a power is in `denied`, and is never granted. */
  deny?: readonly string[] | undefined;
}

/** How a manifest is held against its entry in a lock. */
export interface LockOptions extends ReviewOptions {
  /** The entry's name. The default is the manifest's identity. */
  name?: string | undefined;
  /**
   * The files whose contents are approved too, as with `--pin-files`: for each path from the extension's folder,
   * `sha256:` and the digest in hex, or `absent`. Each of the format's `paths` needs an entry, or a file under it.
   * An entry of the lock that was approved with them always needs them.
   *
   * For a folder, give each file under it, but for `.git`, the manifest and the lock. A file that you leave out is not
   * pinned. A folder with no file is `absent`, and a file that appears there later asks. For a link within the
   * extension's folder, give `link:` and its target's path from there, and answer for the target too. For a way out of
   * it, by a link or with `leaves_folder`, give `outside:` and where it leads, and do not read it. A pipe or a device
   * is `not-a-file`.
   */
  fileHashes?: Readonly<Record<string, string>> | undefined;
}

export const MANIFEST_OPTIONS = ["syntax", "documentName"] as const;
export const REVIEW_OPTIONS = [...MANIFEST_OPTIONS, "failOn", "pin", "deny"] as const;
export const LOCK_OPTIONS = [...REVIEW_OPTIONS, "name", "fileHashes"] as const;

/** What the command finds at a path. */
const FINGERPRINT = /^(?:sha256:[0-9a-f]{64}|absent|not-a-file|(?:link|outside):.+)$/s;

/** The options once they are checked, as `Review` in crates/format reads them. */
export interface Review {
  failOn: "added" | "changed" | "any";
  pin: string[];
  deny: string[];
  filePaths: string[] | undefined;
  fileHashes: string[];
}

export function reviewOf(options: LockOptions): Review {
  const failOn: unknown = options.failOn ?? "changed";
  if (failOn !== "added" && failOn !== "changed" && failOn !== "any") {
    throw invalidArgument('`failOn` must be "added", "changed" or "any"');
  }
  const files = options.fileHashes === undefined ? undefined : hashedFiles(options.fileHashes);
  return {
    failOn,
    pin: optionalTexts(options.pin, "`pin`") ?? [],
    deny: optionalTexts(options.deny, "`deny`") ?? [],
    filePaths: files?.map(([path]) => path),
    fileHashes: files?.map(([, hash]) => hash) ?? [],
  };
}

function hashedFiles(hashes: Readonly<Record<string, string>>): [path: string, hash: string][] {
  return Object.entries(object(hashes, "`fileHashes`")).map(([path, hash]) => {
    if (!FINGERPRINT.test(text(hash, "a file's hash"))) {
      throw invalidArgument(
        "a file's hash must be `sha256:` and 64 hex digits in lower case, `absent`, `link:PATH`, `outside:PATH` or `not-a-file`",
      );
    }
    return [text(path, "a file's path"), hash];
  });
}
