import { fileURLToPath } from "node:url";

/** The root of the repository. */
export const CHECKOUT = fileURLToPath(new URL("..", import.meta.url));
