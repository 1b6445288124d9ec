import { answers } from "./answers.js";

document.body.appendChild(document.createElement("output")).textContent = JSON.stringify(answers);
