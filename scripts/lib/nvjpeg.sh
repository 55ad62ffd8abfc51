# shellcheck shell=bash
# Sourced after environment.sh.

# Fetches NVIDIA's package of nvJPEG into the cache, where cuda/Jpeg.cmake looks, if the CUDA toolkit lacks it.
need_nvjpeg() {
  local nvcc major package
  nvcc=$(command -v nvcc) || return 0
  [[ ! -e $(dirname "$(realpath "$nvcc")")/../include/nvjpeg.h ]] || return 0
  major=$(nvcc --version | sed -nE 's/.*release ([0-9]+)\..*/\1/p')
  case $major in
    11 | 12) package=nvidia-nvjpeg-cu$major ;;
    *) package="nvidia-nvjpeg==$major.0.*" ;;
  esac
  [[ ! -d ${cache:?}/nvjpeg-$major ]] || return 0
  say "Fetching nvJPEG into $cache/nvjpeg-$major"
  need_packages python3-pip
  /usr/bin/python3 -m pip install -q --root-user-action=ignore --no-deps --target "$cache/nvjpeg-$major" "$package"
}
