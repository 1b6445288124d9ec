/** Says where a parcel is. A real extension would ask the courier. */
export function track(number) {
  return { number, status: "on its way" };
}
