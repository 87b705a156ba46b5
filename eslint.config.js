// The lints for the pages' scripts and their tests.

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["{tests,web,benches}/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["web/**/*.ts"] })),
  { files: ["web/**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
];
