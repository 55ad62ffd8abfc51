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

# configure_engine FOLDER SANITIZERS [CMAKE OPTION]...: the engine and its tests alone.
configure_engine() {
  configure "$1" -DCHAOSCRYPT_SANITIZE="$2" -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O1 -g1" -DCHAOSCRYPT_BUILD_{APPS,SAMPLES}=OFF \
    -DCHAOSCRYPT_WITH_{CUDA,OPENCV,GIMP}=OFF --no-warn-unused-cli "${@:3}"
}
