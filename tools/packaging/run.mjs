// Packages the workspace, installs the command from the packages and from a git URL, and uses each
// install outside the checkout.
//
//     node tools/packaging/run.mjs

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { installFromGit, installFromPackages } from "./installs.mjs";
import { tryOut } from "./trial.mjs";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "declarant-packaging-")));
for (const install of [installFromPackages, installFromGit]) {
  const folder = join(scratch, install.name);
  tryOut(install(folder), join(folder, "work"));
}
rmSync(scratch, { recursive: true });
console.log("Both installs ran check, diff and init, and both new hosts passed their tests.");
