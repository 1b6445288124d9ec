import { answers } from "./answers.js";

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => {
  document.body.appendChild(document.createElement("output")).textContent = JSON.stringify([answers, data]);
};
// A worker that is still waiting for its imports would lose this.
worker.postMessage("first");
