# shellcheck shell=bash
# Sourced after environment.sh.

# debian_source FOLDER [OPTION]... PACKAGE...: runs `apt-get source` for Debian 13 in that folder. The system's package lists stay as they are.
debian_source() {
  local work=$1
  shift
  mkdir -p "$work"/{lists/partial,none}
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) trixie main" >"$work/list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/list" -o "Dir::Etc::SourceParts=$work/none"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" source "$@")
}
