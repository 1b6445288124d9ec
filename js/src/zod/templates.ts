// Templates as intentic writes them, with `${id}`, respelt as the engine's, with `{id}`.

const PATH = /^([\w.$/-]+)(?:([?|])(.*))?$/s;

/** `isObject` says whether the meaning sits on an object, where `value` is a field like any other. */
export function respelt(template: string, isObject: boolean): string {
  const start = template.indexOf("${");
  if (start === -1) {
    return literal(template);
  }
  const rest = template.slice(start + 2);
  const end = outermost(rest, "}");
  if (end === undefined) {
    throw new Error(`a hole is never closed in ${JSON.stringify(template)}`);
  }
  const filled = hole(rest.slice(0, end), isObject);
  return `${literal(template.slice(0, start))}{${filled}}${respelt(rest.slice(end + 1), isObject)}`;
}

function hole(body: string, isObject: boolean): string {
  const [, name, mark, rest = ""] = PATH.exec(body) ?? [];
  if (name === undefined) {
    throw new Error(`${JSON.stringify(body)} is not a path, a list with its separator, or a choice`);
  }
  const path = isObject ? name : name.replace(/^value(?=\.|$)/, "$$value");
  if (mark !== "?") {
    return mark === "|" ? `${path}|${literal(rest)}` : path;
  }
  const split = outermost(rest, ":") ?? rest.length;
  return `${path}?${respelt(rest.slice(0, split), isObject)}:${respelt(rest.slice(split + 1), isObject)}`;
}

/** The position of the first such character outside all braces. */
function outermost(text: string, wanted: string): number | undefined {
  let depth = 0;
  for (let position = 0; position < text.length; position += 1) {
    const character = text[position];
    if (depth === 0 && character === wanted) {
      return position;
    }
    if (character === "{") {
      depth += 1;
    } else if (character === "}") {
      depth -= 1;
    }
  }
  return undefined;
}

function literal(text: string): string {
  return text.replace(/[\\{}:$]/g, "\\$&");
}
