# Turns on the CUDA language where nvcc is found, and sets CHAOSCRYPT_HAVE_CUDA.
option(CHAOSCRYPT_CUDA_FOR_PACKAGE "Compile machine code for every card from Turing on, in place of CMAKE_CUDA_ARCHITECTURES" OFF)

set(CHAOSCRYPT_HAVE_CUDA OFF)
if(NOT CHAOSCRYPT_WITH_CUDA)
  chaoscrypt_summary("CUDA" "off")
  return()
endif()
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  find_program(CHAOSCRYPT_NVCC nvcc PATHS /usr/local/cuda/bin)
  if(NOT CHAOSCRYPT_NVCC)
    chaoscrypt_missing("CUDA" "nvcc" OPTIONAL)
    return()
  endif()
  set(CMAKE_CUDA_COMPILER "${CHAOSCRYPT_NVCC}")
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  # Turing's PTX serves every later card that has no machine code here.
  set(CMAKE_CUDA_ARCHITECTURES "75;90-real" CACHE STRING "GPU architectures")
endif()
# OpenCV's default list goes back to cards for which the kernels cannot be compiled.
list(FILTER CMAKE_CUDA_ARCHITECTURES EXCLUDE REGEX "^[1-6][0-9](-real|-virtual)?$")
if(CMAKE_CUDA_ARCHITECTURES STREQUAL "")
  chaoscrypt_missing("CUDA" "an architecture of 7.0 or later" OPTIONAL)
  return()
endif()

enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 11.8) # It brought cudaLaunchKernelEx.
  chaoscrypt_missing("CUDA" "nvcc 11.8 or later" OPTIONAL)
  return()
endif()
if(CHAOSCRYPT_CUDA_FOR_PACKAGE)
  set(CMAKE_CUDA_ARCHITECTURES 75 80-real 86-real 89-real 90-real)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    list(APPEND CMAKE_CUDA_ARCHITECTURES 87-real) # Jetson Orin.
  endif()
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8)
    list(APPEND CMAKE_CUDA_ARCHITECTURES 100-real 120-real)
  else()
    message(WARNING "Blackwell's machine code needs nvcc 12.8. Its driver will have to compile this package's PTX.")
  endif()
endif()

find_package(CUDAToolkit REQUIRED)
set(CHAOSCRYPT_HAVE_CUDA ON)
string(REPLACE ";" ", " architectures "${CMAKE_CUDA_ARCHITECTURES}")
chaoscrypt_summary("CUDA" "on, with nvcc ${CMAKE_CUDA_COMPILER_VERSION}, for ${architectures}")
