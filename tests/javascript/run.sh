#!/usr/bin/env bash
# Runs ESLint on all JavaScript and TypeScript, and TypeScript's checker on the package and the two pages.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh
# shellcheck source=examples/web/tools.sh
source examples/web/tools.sh

OUT=build-javascript
TSC=examples/web/node_modules/.bin/tsc
prepare_sources
mkdir -p "$OUT"
cp tests/javascript/{package.json,eslint.config.mjs} "$OUT"
npm install --prefix "$OUT" --no-package-lock --ignore-scripts --no-audit --no-fund --prefer-offline --silent
git ls-files --cached --others --exclude-standard -- '*.js' '*.mjs' '*.ts' |
    xargs "$OUT/node_modules/.bin/eslint" --config "$OUT/eslint.config.mjs"
"$TSC" --project examples/web
"$TSC" --noEmit --allowJs --checkJs --target es2022 --lib es2022,dom,dom.iterable examples/cli/page/*.js
