#!/usr/bin/env bash
# Builds the npm package and the page, checks their types and style, and tests both, the page in Chromium.
source "$(dirname "$0")/common.sh"
need "${CHROMIUM:-chromium}" --no-install-recommends chromium &
browser=$!
scripts/build-web.sh
npm run --silent check
npm test --silent
wait $browser
npm run --silent test-page
