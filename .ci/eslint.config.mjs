import js from "@eslint/js";
import globals from "globals";

const runByNode = ["runners/**", "tests/**", "benches/**", "examples/**"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: runByNode, languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["**/*.js"], ignores: runByNode, languageOptions: { sourceType: "script", globals: globals.browser } },
];
