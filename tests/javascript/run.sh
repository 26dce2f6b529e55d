#!/usr/bin/env bash
# Runs ESLint on all JavaScript, and TypeScript's checker on the scripts of the replay page.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh

OUT=build-javascript
need node=nodejs npm=npm
mkdir -p "$OUT"
cp tests/javascript/{package.json,eslint.config.mjs} "$OUT"
npm install --prefix "$OUT" --no-package-lock --ignore-scripts --no-audit --no-fund --prefer-offline --silent
git ls-files --cached --others --exclude-standard -- '*.js' '*.mjs' examples/web/index.html |
    xargs "$OUT/node_modules/.bin/eslint" --config "$OUT/eslint.config.mjs"
"$OUT/node_modules/.bin/tsc" --noEmit --allowJs --checkJs --target es2022 --lib es2022,dom,dom.iterable \
    examples/cli/page/*.js
