// The JSON engine of VS Code, driven as the editor drives it.

import { basename } from "node:path";

import languageService from "vscode-json-languageservice";

/** @import { ASTNode, CompletionItem, LanguageService } from "vscode-json-languageservice" */
/** @import { Json, Schema } from "./forms.mjs" */
/** @import { Path } from "./places.mjs" */

const { ClientCapabilities, TextDocument, getLanguageService } = languageService;

/** A file finds its schema by its own `$schema`, or else as through the `json.schemas` setting. */
export class Editor {
  /** @type {LanguageService} */
  #service;

  /** @param {Schema} schema */
  constructor(schema) {
    this.#service = getLanguageService({
      clientCapabilities: ClientCapabilities.LATEST,
      schemaRequestService: async (url) => {
        if (basename(url) !== basename(String(schema.$id))) throw new Error(`the schema is not served at ${url}`);
        return JSON.stringify(schema);
      },
    });
    this.#service.configure({ validate: true, schemas: [{ uri: String(schema.$id), fileMatch: ["manifest.json"] }] });
  }

  /**
   * @param {string} text
   * @returns {Promise<{ text: string, message: string }[]>} What is underlined, and why.
   */
  async underlines(text) {
    const { file, tree } = this.#open(text);
    const diagnostics = await this.#service.doValidation(file, tree);
    return diagnostics.map(({ range, message }) => ({ text: file.getText(range), message: String(message) }));
  }

  /**
   * @param {Json} document
   * @param {Path} path The path of a value in an object.
   * @returns {Promise<string>} The Markdown shown over its key.
   */
  async hover(document, path) {
    const { file, tree } = this.#open(JSON.stringify(document));
    const key = nodeAt(tree.root, path).parent;
    const hover = await this.#service.doHover(file, file.positionAt((key?.offset ?? 0) + 1), tree);
    return [hover?.contents ?? []].flat().join("\n");
  }

  /**
   * @param {Json} document
   * @param {Path} path
   * @returns {Promise<Map<string, string>>} The note on each value offered once the one here is deleted.
   */
  async completions(document, path) {
    const text = JSON.stringify(document);
    const { offset, length } = nodeAt(this.#open(text).tree.root, path);
    const { file, tree } = this.#open(`${text.slice(0, offset)} ${text.slice(offset + length)}`);
    const offered = await this.#service.doComplete(file, file.positionAt(offset + 1), tree);
    return new Map(offered?.items.map((item) => [item.label, noteOf(item)]));
  }

  /** @param {string} text */
  #open(text) {
    const file = TextDocument.create("file:///plugin/manifest.json", "json", 1, text);
    return { file, tree: this.#service.parseJSONDocument(file) };
  }
}

/** @param {CompletionItem} item */
function noteOf({ documentation }) {
  return typeof documentation === "object" ? documentation.value : (documentation ?? "");
}

/**
 * @param {ASTNode | undefined} node
 * @param {Path} path
 * @returns {ASTNode}
 */
function nodeAt(node, [step, ...rest]) {
  if (!node) throw new Error("the document has no such place");
  if (step === undefined) return node;
  if (node.type === "array") return nodeAt(node.items[Number(step)], rest);
  const properties = node.type === "object" ? node.properties : [];
  return nodeAt(properties.find(({ keyNode }) => keyNode.value === step)?.valueNode, rest);
}
