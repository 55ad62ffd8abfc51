# shellcheck shell=bash
# Sourced after environment.sh.

# The versions of GIMP on the path that the plug-in supports, such as 2.10 or 3.0, one a line.
gimp_versions() {
  local program
  for program in gimp gimp-2.10 gimp-3 gimp-3.0 gimp-3.2; do
    LC_ALL=C "$program" --version 2>/dev/null || true
  done | sed -nE 's/.* version (2\.10|3\.[0-9]+)\..*/\1/p' | sort -u
}

# need_gimp_headers VERSION
need_gimp_headers() {
  pkg-config --exists "gimpui-${1%%.*}.0" && return
  if [[ $1 == 2.10 ]]; then need_packages libgimp2.0-dev; else need_packages libgimp-3.0-dev; fi
}
