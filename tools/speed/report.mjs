// A figure beside its target.

/** How many times as long ten times the input may take. */
export const MOST_GROWTH = 12;

/**
 * Prints a figure, and makes the process exit with 1 if it misses its target.
 * @param {string} work
 * @param {string} detail
 * @param {number} figure
 * @param {"at most" | "at least"} side
 * @param {number} target
 */
export function report(work, detail, figure, side, target) {
  const isMet = side === "at most" ? figure <= target : figure >= target;
  console.log(`  ${work}: ${detail} ${figure.toFixed(2)} (${side} ${target}${isMet ? "" : ": MISSED"})`);
  if (!isMet) process.exitCode = 1;
}
