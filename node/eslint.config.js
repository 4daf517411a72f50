// For all of the repository's JavaScript; tools/lint runs it from the top.
import js from "@eslint/js";
import typescript from "typescript-eslint";

const provided = "AbortController Buffer atob console fetch process setImmediate setTimeout URL require module";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended.map((part) => ({ ...part, files: ["**/*.ts"] })),
  { languageOptions: { globals: Object.fromEntries(provided.split(" ").map((name) => [name, "readonly"])) } },
];
