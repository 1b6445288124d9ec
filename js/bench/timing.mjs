// Timing two sides in turns, so that a busy moment does not fall on one alone.

const ROUNDS = 15;
const WARM_UP_MS = 1500;
const SAMPLE_MS = 40;

/** @typedef {() => number} Sampler Gives the milliseconds that the work took once. */

/**
 * @template T
 * @param {T[]} inputs
 * @param {(input: T) => unknown} work
 * @returns {Sampler} The mean processor time over the inputs.
 */
export function warm(inputs, work) {
  /** @param {number} duration */
  function meanOver(duration) {
    const start = processorTime();
    let calls = 0;
    while (processorTime() - start < duration) {
      for (const input of inputs) {
        work(input);
      }
      calls += inputs.length;
    }
    return (processorTime() - start) / calls;
  }
  meanOver(WARM_UP_MS);
  return () => meanOver(SAMPLE_MS);
}

/**
 * @param {string} measure
 * @param {Sampler} ours
 * @param {Sampler} peer
 * @returns {import("./run.mjs").Row}
 */
export function compare(measure, ours, peer) {
  const rounds = Array.from({ length: ROUNDS }, () => ({ ours: ours(), peer: peer() }));
  return {
    measure,
    ours: shown(median(rounds.map((round) => round.ours))),
    peer: shown(median(rounds.map((round) => round.peer))),
    "ours / peer": median(rounds.map((round) => round.ours / round.peer)).toFixed(2),
  };
}

/** In milliseconds. Unlike the clock, it stands still while other programs have the processor. */
function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** @param {number[]} values */
function median(values) {
  return values.toSorted((left, right) => left - right)[values.length >> 1];
}

/** @param {number} milliseconds */
function shown(milliseconds) {
  return milliseconds < 1 ? `${(milliseconds * 1000).toFixed(1)} µs` : `${milliseconds.toFixed(1)} ms`;
}
