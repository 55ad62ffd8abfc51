# chaoscrypt_cuda_jpeg. It needs only nvJPEG's header, as the library is loaded when it is first used.
# That comes with the CUDA toolkit, or from scripts/lib/nvjpeg.sh.
set(hints ${CUDAToolkit_INCLUDE_DIRS})
foreach(cache "$ENV{CHAOSCRYPT_CACHE}" "$ENV{XDG_CACHE_HOME}/chaoscrypt" "$ENV{HOME}/.cache/chaoscrypt")
  file(GLOB fetched "${cache}/nvjpeg-${CUDAToolkit_VERSION_MAJOR}/nvidia/*/include")
  list(APPEND hints ${fetched})
endforeach()
find_path(CHAOSCRYPT_NVJPEG_INCLUDE_DIR nvjpeg.h HINTS ${hints})

add_library(chaoscrypt_cuda_jpeg STATIC EXCLUDE_FROM_ALL)
chaoscrypt_defaults(chaoscrypt_cuda_jpeg)
target_include_directories(chaoscrypt_cuda_jpeg PUBLIC ../libs PRIVATE src)
target_link_libraries(chaoscrypt_cuda_jpeg PUBLIC chaoscrypt_cuda PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
target_sources(chaoscrypt_cuda_jpeg PRIVATE src/jpeg/codec.cpp src/jpeg/decoder.cpp src/jpeg/launches.cu src/jpeg/scan.cpp)
if(NOT CHAOSCRYPT_NVJPEG_INCLUDE_DIR)
  target_sources(chaoscrypt_cuda_jpeg PRIVATE src/jpeg/encoder_absent.cpp)
  chaoscrypt_missing("CUDA: JPEG encoding" "nvJPEG" OPTIONAL)
  return()
endif()
target_sources(chaoscrypt_cuda_jpeg PRIVATE src/jpeg/encoder.cpp)
target_include_directories(chaoscrypt_cuda_jpeg SYSTEM PRIVATE "${CHAOSCRYPT_NVJPEG_INCLUDE_DIR}")
# A program in the build folder finds the library that belongs to the header.
target_link_directories(chaoscrypt_cuda_jpeg INTERFACE "${CHAOSCRYPT_NVJPEG_INCLUDE_DIR}/../lib")
chaoscrypt_summary("CUDA: JPEG encoding" "on")
