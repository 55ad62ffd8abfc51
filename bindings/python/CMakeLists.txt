# The Python package's extension, and the command line that it runs for files. pip starts here, through pyproject.toml.
cmake_minimum_required(VERSION 3.22)
project(chaoscrypt_python LANGUAGES C CXX)

set(CHAOSCRYPT_BUILD_APPS ON)
set(CHAOSCRYPT_WITH_CURL OFF) # Python downloads the model.
add_subdirectory(../.. chaoscrypt EXCLUDE_FROM_ALL)
if(NOT TARGET chaoscrypt_cli)
  message(FATAL_ERROR "The package needs the libraries that the table above names for \"chaoscrypt\" or \"Programs\". "
    "scripts/packages/build lists Debian's packages. The wheel from scripts/build-wheel needs none.")
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(_core STABLE_ABI NB_DOMAIN chaoscrypt NB_SUPPRESS_WARNINGS ${sources})
chaoscrypt_defaults(_core)
target_compile_definitions(_core PRIVATE CHAOSCRYPT_VERSION="${SKBUILD_PROJECT_VERSION}")
target_link_libraries(_core PRIVATE chaoscrypt_cuda chaoscrypt_files)
# Nothing is shared with cv2's copy of the engine, or with PyTorch's CUDA runtime.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)

get_directory_property(have_cuda DIRECTORY ../.. DEFINITION CHAOSCRYPT_HAVE_CUDA)
if(have_cuda)
  get_directory_property(cuda_headers DIRECTORY ../.. DEFINITION CUDAToolkit_INCLUDE_DIRS)
  target_include_directories(_core SYSTEM PRIVATE ${cuda_headers})
  target_compile_definitions(_core PRIVATE CHAOSCRYPT_HAVE_CUDA)
endif()

get_target_property(modules chaoscrypt_detect CHAOSCRYPT_MODULES)
if(NOT modules)
  set(modules)
endif()
set_target_properties(_core chaoscrypt_cli ${modules} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS _core DESTINATION chaoscrypt COMPONENT python)
install(TARGETS chaoscrypt_cli ${modules} DESTINATION chaoscrypt/bin COMPONENT python)

# The engine's side of bench/rate.py.
add_library(cpp_rate MODULE EXCLUDE_FROM_ALL bench/cpp_rate.cpp)
chaoscrypt_defaults(cpp_rate)
target_link_libraries(cpp_rate PRIVATE chaoscrypt_cuda)
