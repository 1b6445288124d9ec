// A host's rules and scopes, which Rust calls back.

import { invalidArgument, object, text } from "./arguments.js";
import type { Engine } from "./engine.js";
import { mayBeRounded } from "./json.js";
import type { CodeOptions, Finding, Scope, ScopedPower, ValueRule } from "./options.js";
import type { Json } from "./results.js";

/** Stands for the answer of a function that threw. Its error ends the call, so nobody reads this. */
const FAILED = "the host's code failed";

/** `Finding` in crates/engine. */
interface CheckedFinding {
  code: string;
  message: string;
  pointer: string;
  isWarning: boolean;
}

/** `HostCode` in crates/engine. Values cross as JSON. */
export class HostCode<T> {
  readonly #engine: Engine;
  readonly #rules = new Map<string, ValueRule>();
  readonly #scopes = new Map<string, Scope>();
  readonly #refine: CodeOptions<T>["refine"];

  constructor(engine: Engine, { rules = {}, scopes = {}, refine }: CodeOptions<T>) {
    this.#engine = engine;
    for (const [name, rule] of Object.entries(object(rules, "`rules`"))) {
      this.#rules.set(text(name, "a rule's name"), callable(rule, `the rule ${name}`));
    }
    for (const [name, given] of Object.entries(object(scopes, "`scopes`"))) {
      const scope = typeof given === "function" ? { covers: given } : object(given, `the scope ${name}`);
      callable(scope.covers, `\`covers\` of the scope ${name}`);
      this.#scopes.set(text(name, "a scope's name"), scope);
    }
    this.#refine = refine === undefined ? undefined : callable(refine, "`refine`");
  }

  get ruleNames(): string[] {
    return [...this.#rules.keys()];
  }

  get scopeNames(): string[] {
    return [...this.#scopes.keys()];
  }

  get refines(): boolean {
    return this.#refine !== undefined;
  }

  problemOf(rule: string, value: string): string | undefined {
    return this.#engine.runHostCode(() => {
      const problem: unknown = this.#rules.get(rule)?.(JSON.parse(value) as Json);
      // A predicate's `false`, or a promise, must not pass for "no problem".
      if (problem !== undefined && typeof problem !== "string") {
        throw invalidArgument(`the rule ${rule} must return a message, or undefined for a good value`);
      }
      return problem;
    }, FAILED);
  }

  findings(manifest: string): CheckedFinding[] {
    return this.#engine.runHostCode(() => {
      const findings: unknown = this.#refine?.(JSON.parse(manifest) as T);
      if (!Array.isArray(findings)) {
        throw invalidArgument("`refine` must return an array");
      }
      return Array.from(findings as Finding[], checked);
    }, [checked({ code: "refine", message: FAILED })]);
  }

  covers(scope: string, approvedJson: string, wantedJson: string): number | undefined {
    return this.#engine.runHostCode(() => {
      const approved = JSON.parse(approvedJson) as ScopedPower[];
      const wanted = JSON.parse(wantedJson) as ScopedPower;
      const offered = approved.filter(isExact);
      if (offered.length === 0 || !isExact(wanted)) {
        return undefined;
      }
      const covering = this.#scopes.get(scope)?.covers(offered, wanted);
      if (covering !== undefined && !approved.includes(covering)) {
        throw invalidArgument(`the scope ${scope} must return one of the approved powers, or undefined`);
      }
      return covering && approved.indexOf(covering);
    }, undefined);
  }

  overlaps(scope: string, oneJson: string, otherJson: string): boolean {
    return this.#engine.runHostCode(() => {
      const one = JSON.parse(oneJson) as ScopedPower;
      const other = JSON.parse(otherJson) as ScopedPower;
      return !isExact([one, other]) || this.#scopes.get(scope)?.overlaps?.(one, other) !== false;
    }, true);
  }

  witness(scope: string, approvedJson: string, wantedJson: string): string | undefined {
    return this.#engine.runHostCode(() => {
      const approved = JSON.parse(approvedJson) as ScopedPower[];
      const wanted = JSON.parse(wantedJson) as ScopedPower;
      const request = isExact([approved, wanted]) ? this.#scopes.get(scope)?.witness?.(approved, wanted) : undefined;
      return request === undefined ? undefined : this.#engine.json(request);
    }, undefined);
  }
}

/** A scope would take two rounded numbers for one, so it is not asked about them, and the owner is. */
function isExact(value: unknown): boolean {
  return typeof value === "object" && value !== null ? Object.values(value).every(isExact) : !mayBeRounded(value);
}

function callable<F>(value: F, name: string): F {
  if (typeof value !== "function") {
    throw invalidArgument(`${name} must be a function`);
  }
  return value;
}

function checked({ code, message, path = [], severity }: Finding): CheckedFinding {
  const steps = path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`);
  return {
    code: text(code, "a finding's `code`"),
    message: text(message, "a finding's `message`"),
    pointer: text(steps.join(""), "a finding's `path`"),
    isWarning: severity === "warning",
  };
}
