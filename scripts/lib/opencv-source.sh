# shellcheck shell=bash
# Sourced after environment.sh by the scripts that build an OpenCV of their own.

# shellcheck source=scripts/lib/debian-source.sh
source "${root:?}/scripts/lib/debian-source.sh"

opencv_source=${cache:?}/opencv-source

# Unpacks Debian 13's OpenCV 4.10 into $opencv_source/main and /contrib.
need_opencv_source() {
  [[ -d $opencv_source/main ]] && return
  say "Fetching the OpenCV source into $opencv_source"
  local work=$opencv_source/download
  rm -rf "$opencv_source"
  mkdir -p "$work/main" "$opencv_source/contrib"
  debian_source "$work" --download-only --tar-only opencv
  tar -xf "$work"/opencv_*.orig-contrib.tar.xz -C "$opencv_source/contrib" --strip-components=1
  tar -xf "$work"/opencv_*.orig.tar.xz -C "$work/main" --strip-components=1
  mv "$work/main" "$opencv_source/main"
  rm -rf "$work"
}

# CMake options for a small OpenCV that builds quickly and needs few libraries.
lean_opencv_options() {
  printf -- '-DWITH_%s=OFF\n' 1394 ADE CUBLAS CUDNN CUFFT EIGEN FFMPEG FLATBUFFERS GSTREAMER GTK IPP ITT JASPER LAPACK \
    NVCUVENC NVCUVID OPENCL OPENEXR OPENJPEG PROTOBUF QUIRC TIFF VA VA_INTEL VTK WEBP
  printf -- '-DBUILD_%s=OFF\n' JAVA PERF_TESTS TESTS opencv_apps
  printf -- '%s\n' -DCMAKE_BUILD_TYPE=Release -DCPU_DISPATCH= -DCMAKE_SHARED_LINKER_FLAGS=-Wl,--as-needed
}

# OpenCV 4.10 cannot be built with CUDA 13, so it gets conda-forge's 12.6, laid out as its FindCUDA expects.
opencv_cuda_toolkit=$cache/cuda-12.6/toolkit

need_opencv_cuda_toolkit() {
  [[ -d $opencv_cuda_toolkit ]] && return
  command -v micromamba >/dev/null || fail "micromamba is needed to fetch CUDA 12.6 from conda-forge."
  local conda=$cache/cuda-12.6/conda
  say "Fetching CUDA 12.6 into $conda"
  rm -rf "$conda"
  micromamba create -q -y -p "$conda" --override-channels -c conda-forge cuda-version=12.6 cuda-cccl cuda-cudart-dev \
    cuda-cudart-static cuda-nvcc-impl libnpp-dev >/dev/null
  mkdir "$opencv_cuda_toolkit"
  ln -s "$conda/bin" "$conda/nvvm" "$conda/targets/x86_64-linux/include" "$opencv_cuda_toolkit"
  ln -s "$conda/targets/x86_64-linux/lib" "$opencv_cuda_toolkit/lib64"
}
