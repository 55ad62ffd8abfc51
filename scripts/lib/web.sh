# shellcheck shell=bash
# Sourced after environment.sh by the scripts that build and test the web page.

web=${cache:?}/web
emscripten_version=4.0.9
export emscripten=$web/emscripten/lib/emscripten-$emscripten_version EMSDK_PYTHON=$web/emscripten/bin/python3

# need_conda NAME PACKAGE...: installs conda-forge's packages into $web/NAME.
need_conda() {
  local folder=$web/$1
  shift
  [[ $(cat "$folder/complete" 2>/dev/null) == "$*" ]] && return
  command -v micromamba >/dev/null || fail "micromamba is needed to fetch $* from conda-forge."
  say "Fetching $* into $folder"
  rm -rf "$folder"
  micromamba create -q -y -p "$folder" --override-channels -c conda-forge "$@" >/dev/null
  echo "$*" >"$folder/complete"
}
