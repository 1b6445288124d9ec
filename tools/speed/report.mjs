// One line of the benchmark's output.

/**
 * @param {string} work
 * @param {string} detail What the figure is.
 * @param {number} figure
 */
export function report(work, detail, figure) {
  console.log(`  ${work}: ${detail} ${figure.toFixed(2)}`);
}
