#!/bin/sh
# The pre-commit hook. It builds routeshift in pre-commit's own clone on first use: `language: node` would install it
# globally from git, and npm then leaves out the packages that the build needs.
set -eu
home=$(cd "$(dirname "$0")/.." && pwd)
if [ ! -f "$home/dist/cli.js" ]; then
  (cd "$home" && npm ci --silent --ignore-scripts --include=dev --no-audit --no-fund && node scripts/build.js --no-types)
fi
exec node "$home/dist/cli.js" diff --base HEAD "$@"
