// Two ways to install the command without a checkout to build in.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { CHECKOUT, cargo } from "../checkout.mjs";

/**
 * @typedef {object} Install
 * @property {string} binary
 * @property {string} toolkit Where a host that it starts should get the crates.
 */

/**
 * @param {string} folder
 * @returns {Install}
 */
export function installFromPackages(folder) {
  const [unpacked, target] = [join(folder, "packages"), join(folder, "target")];
  mkdirSync(unpacked, { recursive: true });
  // The install below builds every package, so Cargo need not build each one first.
  cargo(CHECKOUT, "package", "--workspace", "--locked", "--allow-dirty", "--no-verify", "--target-dir", target);

  const packages = toolkitPackages();
  for (const { stem } of packages) {
    execFileSync("tar", ["-xmzf", join(target, "package", `${stem}.crate`), "-C", unpacked]);
  }
  // No registry has these crates, so each one's dependents are pointed at its folder.
  const sources = packages.flatMap(({ name, stem }) =>
    name === "declarant-cli"
      ? ["--path", join(unpacked, stem)]
      : ["--config", `patch.crates-io.${name}.path=${JSON.stringify(join(unpacked, stem))}`],
  );
  return { binary: install(folder, sources), toolkit: unpacked };
}

/**
 * Commits a copy of the working tree, so that changes not yet committed are tested too.
 * @param {string} folder
 * @returns {Install}
 */
export function installFromGit(folder) {
  const repository = join(folder, "repository");
  const files = git(CHECKOUT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((file) => file && existsSync(join(CHECKOUT, file)))) {
    cpSync(join(CHECKOUT, file), join(repository, file));
  }
  git(repository, "init", "--quiet");
  git(repository, "add", "--all");
  git(repository, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-qm", "Copy");

  const url = pathToFileURL(repository).href;
  const binary = install(folder, ["--locked", "--git", url, "declarant-cli"]);
  return { binary, toolkit: `${url}#${git(repository, "rev-parse", "HEAD").trim()}` };
}

/**
 * @param {string} folder
 * @param {string[]} sources
 */
function install(folder, sources) {
  cargo(folder, "install", "--debug", "--root", folder, ...sources);
  return join(folder, "bin", "declarant");
}

function toolkitPackages() {
  const listed = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: CHECKOUT, encoding: "utf8" });
  /** @type {{ packages: { name: string, version: string, publish: string[] | null }[] }} */
  const { packages } = JSON.parse(listed);
  const published = packages.filter(({ name, publish }) => publish === null && name.startsWith("declarant"));
  return published.map(({ name, version }) => ({ name, stem: `${name}-${version}` }));
}

/**
 * @param {string} cwd
 * @param {string[]} words
 */
function git(cwd, ...words) {
  return execFileSync("git", words, { cwd, encoding: "utf8" });
}
