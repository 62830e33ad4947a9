# shellcheck shell=bash
# The Python package: its lints, types and tests, on an extension from the dev profile.

python_tools=target/python

has_python_tools() {
  cmp -s python/requirements.txt "$python_tools/installed" && return
  has_program python3 || return
  python3 -c 'import ensurepip' 2>/dev/null || has_packages python3-venv || return
  python3 -m venv --clear "$python_tools" &&
    "$python_tools/bin/pip" install --quiet --disable-pip-version-check --no-compile -r python/requirements.txt &&
    cp python/requirements.txt "$python_tools/installed"
}

has_latex() {
  { command -v pdflatex && kpsewhich tikz.sty; } >/dev/null ||
    has_packages --no-install-recommends texlive-latex-base texlive-pictures
}

if has_python_tools; then
  # Without it, pytest skips the tests that compile tables and figures.
  has_latex || skipped+=(latex)

  step "$python_tools/bin/ruff" check
  step "$python_tools/bin/ruff" format --check
  step "$python_tools/bin/mypy" python/hissho scripts/types

  step scripts/generate-types --check python
  for library in "${CARGO_TARGET_DIR:-target}"/debug/libhissho_native.{so,dylib}; do
    [ ! -f "$library" ] || install "$library" python/hissho/_native.abi3.so
  done
  PYTHONPATH="$PWD/python" step "$python_tools/bin/python" -m pytest --quiet
  # The explorer's suite has installed the browser, or said that it could not.
  if [[ " ${skipped[*]} " != *" chromium "* && " ${skipped[*]} " != *" node "* ]]; then
    PYTHONPATH="$PWD/python" PYTHON="$python_tools/bin/python" step node --test tests/explorer/own-table.js
  fi
else
  skipped+=(python)
fi
