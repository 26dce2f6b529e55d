import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // The replay's scripts share one scope, in which the type checker finds any name that is not defined.
  {
    files: ["examples/cli/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
