/**
 * @param {number[]} values
 * @returns {number}
 */
export function median(values) {
  return [...values].sort((left, right) => left - right)[values.length >> 1];
}
