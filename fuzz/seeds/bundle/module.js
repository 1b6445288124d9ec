#!/usr/bin/env node
"use strict";
import main, { draw as paint, "a b" as c } from "host";
export * as all from "ho\x73t" with { type: "json" };
if (paint) /import "no"/.test(`${import("./late.js")} / 2`);
class A { static import() { return c++ / 2; } } // import "never"
