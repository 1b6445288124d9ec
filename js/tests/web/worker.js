import { answers } from "./answers.js";

self.onmessage = () => self.postMessage(answers);
