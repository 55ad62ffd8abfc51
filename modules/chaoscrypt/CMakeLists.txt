# OpenCV's build comes here for an extra module. It is sent on to opencv-module, which comes back for the engine.
if(OPENCV_INITIAL_PASS)
  add_subdirectory(../../opencv-module opencv-module)
  return()
elseif(COMMAND chaoscrypt_note_link_files)
  cmake_language(DEFER CALL chaoscrypt_note_link_files chaoscrypt_engine)
endif()

# The engine. It is linked statically into each product, and its headers are not installed.
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CHAOSCRYPT_UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # GCC would move each step down to its use, and so pull the interleaved vectors apart again.
  set_source_files_properties(src/backend/keystream_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;$<$<CXX_COMPILER_ID:GNU>:-fno-tree-ter>")
  set_source_files_properties(src/backend/keystream_avx512.cpp PROPERTIES COMPILE_OPTIONS -mavx512f)
else()
  list(FILTER sources EXCLUDE REGEX "/keystream_avx[0-9]+\\.cpp$")
endif()

add_library(chaoscrypt_engine STATIC ${sources})
chaoscrypt_defaults(chaoscrypt_engine)
target_include_directories(chaoscrypt_engine PUBLIC include PRIVATE src)
target_link_libraries(chaoscrypt_engine PRIVATE OpenSSL::Crypto OpenMP::OpenMP_CXX PkgConfig::CHAOSCRYPT_UTF8PROC)

# The robust form. Without its libraries the engine still recognises such an image.
option(CHAOSCRYPT_WITH_ROBUST "Build the form that survives JPEG, if libwebp and libfec are found" ON)
if(CHAOSCRYPT_WITH_ROBUST)
  pkg_check_modules(CHAOSCRYPT_WEBP QUIET IMPORTED_TARGET libwebp)
  find_path(CHAOSCRYPT_FEC_INCLUDE_DIR fec.h)
  find_library(CHAOSCRYPT_FEC_LIBRARY fec)
endif()
if(CHAOSCRYPT_WITH_ROBUST AND CHAOSCRYPT_WEBP_FOUND AND CHAOSCRYPT_FEC_INCLUDE_DIR AND CHAOSCRYPT_FEC_LIBRARY)
  set_source_files_properties(src/forms/robust/robust.cpp src/forms/robust/code.cpp src/forms/robust/webp.cpp
    PROPERTIES COMPILE_DEFINITIONS CHAOSCRYPT_HAVE_ROBUST)
  target_include_directories(chaoscrypt_engine SYSTEM PRIVATE "${CHAOSCRYPT_FEC_INCLUDE_DIR}")
  target_link_libraries(chaoscrypt_engine PRIVATE PkgConfig::CHAOSCRYPT_WEBP "${CHAOSCRYPT_FEC_LIBRARY}")
  chaoscrypt_summary("robust form" "on, with libwebp ${CHAOSCRYPT_WEBP_VERSION} and libfec")
elseif(CHAOSCRYPT_WITH_ROBUST)
  chaoscrypt_missing("robust form" "libwebp and libfec")
else()
  chaoscrypt_summary("robust form" "off")
endif()
