# shellcheck shell=bash
# Sourced after environment.sh.

# configure FOLDER [CMAKE OPTION]...
configure() {
  local folder=$1 options=()
  shift
  [[ -e $folder/CMakeCache.txt ]] || options+=(-G Ninja)
  if command -v ccache >/dev/null; then
    # With a base folder, several checkouts share one cache.
    options+=(-DCMAKE_{CXX,CUDA}_COMPILER_LAUNCHER="env;CCACHE_BASEDIR=${root:?};ccache")
  fi
  cmake -S "${root:?}" -B "$folder" "${options[@]}" "$@"
}

# build FOLDER [TARGET]...
build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$(nproc)" ${1:+--target} "$@"
}
