# shellcheck shell=bash
# The explorer's page: its formatting, lint and types, and its tests in Chromium and Firefox.

has_node() {
  has_program npm && node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)'
}

explorer=(npm --prefix tests/explorer --loglevel error)

if has_node && step "${explorer[@]}" ci --no-audit --no-fund; then
  step "${explorer[@]}" run check-format
  step "${explorer[@]}" run lint
  step scripts/generate-types --check page
  step "${explorer[@]}" run types
  if node tests/explorer/browsers.js chromium || has_program chromium; then
    step "${explorer[@]}" test
  else
    skipped+=(chromium)
  fi
  if node tests/explorer/browsers.js firefox || has_program firefox-esr; then
    step "${explorer[@]}" run test-firefox
  else
    skipped+=(firefox)
  fi
else
  skipped+=("node 20.19")
fi
