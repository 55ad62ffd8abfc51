# shellcheck shell=bash
# Sourced after environment.sh.

# debian_13 deb|deb-src COMMAND FOLDER [ARGUMENT]...: runs an apt-get command for Debian 13 in that folder. The system's package lists stay as they are.
debian_13() {
  local kind=$1 command=$2 work=$3
  shift 3
  mkdir -p "$work"/{lists/partial,none}
  echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) trixie main" >"$work/list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/list" -o "Dir::Etc::SourceParts=$work/none"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" "$command" "$@")
}

# Each takes FOLDER [OPTION]... PACKAGE...
debian_source() { debian_13 deb-src source "$@"; }
debian_binary() { debian_13 deb download "$@"; }
