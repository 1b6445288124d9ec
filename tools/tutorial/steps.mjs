// What a reader does with each code block of a tutorial.

/**
 * @typedef {{ file: string, content: string, before?: string }} Save
 * @typedef {{ command: string, status: number, output?: string }} Run
 */

/**
 * Each line of an `sh` block is a command, which succeeds unless it ends in `# exits N`. A `text` block is all that
 * the last command printed, or its start if the block ends in `…`.
 * Any other block is a file, named at the end of the sentence before it. A `diff` block shows all of that file.
 * @param {string} markdown
 * @returns {(Save | Run)[]}
 */
export function stepsOf(markdown) {
  /** @type {(Save | Run)[]} */
  const steps = [];
  for (const { 1: language, 2: content, index } of markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)) {
    const last = steps.at(-1);
    const file = /`([^`]+)`:$/.exec(markdown.slice(0, index).trimEnd())?.[1];
    if (language === "sh") steps.push(...content.trimEnd().split("\n").map(run));
    else if (language === "text" && last && "command" in last) last.output = content;
    else if (file && language === "diff") steps.push({ file, before: side(content, "+"), content: side(content, "-") });
    else if (file) steps.push({ file, content });
    else throw new Error(`the tutorial does not say what to do with this block:\n${content}`);
  }
  return steps;
}

/**
 * Whether a command printed what the tutorial shows.
 * @param {Run} step
 * @param {string} printed
 */
export function isAsShown({ output }, printed) {
  const shown = output?.trimEnd() ?? "…";
  return shown.endsWith("…") ? printed.startsWith(shown.slice(0, -1)) : printed.trimEnd() === shown;
}

/**
 * One side of a diff.
 * @param {string} diff
 * @param {"+" | "-"} otherSign Starts the lines that only the other side has.
 */
function side(diff, otherSign) {
  const lines = diff.split("\n").filter((line) => !line.startsWith(otherSign));
  return lines.map((line) => line.slice(1)).join("\n");
}

/**
 * @param {string} command
 * @returns {Run}
 */
function run(command) {
  return { command, status: Number(/# exits (\d+)$/.exec(command)?.[1] ?? 0) };
}
