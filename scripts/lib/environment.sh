# shellcheck shell=bash
# Sourced by every script: where things are, and how missing packages get installed.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${CHAOSCRYPT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/chaoscrypt}
export root cache
[[ -x /usr/local/cuda/bin/nvcc && -z $(command -v nvcc) ]] && PATH=$PATH:/usr/local/cuda/bin

say() { printf '== %s\n' "$*" >&2; }

fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=()
  if ! command -v dpkg-query >/dev/null; then
    say "This is not Debian. Make sure that you have the equivalents of: $*"
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort -u) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 -o Dpkg::Use-Pty=0)
  as_root "${apt[@]}" update
  as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs the packages that the named lists in scripts/packages hold.
need_lists() {
  local list packages=()
  for list; do
    mapfile -t -O "${#packages[@]}" packages < <(sed -E '/^(#|$)/d' "$root/scripts/packages/$list")
  done
  need_packages "${packages[@]}"
}

# The Debian mirror that this machine uses.
debian_mirror() {
  local mirror
  mirror=$(cat /etc/apt/sources.list /etc/apt/sources.list.d/* 2>/dev/null |
    sed -nE 's/^(URIs:|deb( \[[^]]*\])?) +([^ ]+\/debian)\/?( .*)?$/\3/p' | head -n 1)
  echo "${mirror:-http://deb.debian.org/debian}"
}
