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
  set_source_files_properties(src/backend/mask_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(src/backend/mask_avx512.cpp PROPERTIES COMPILE_OPTIONS -mavx512f)
else()
  list(FILTER sources EXCLUDE REGEX "/mask_avx[0-9]+\\.cpp$")
endif()

add_library(chaoscrypt_engine STATIC ${sources})
chaoscrypt_defaults(chaoscrypt_engine)
target_include_directories(chaoscrypt_engine PUBLIC include PRIVATE src)
target_link_libraries(chaoscrypt_engine PRIVATE OpenSSL::Crypto OpenMP::OpenMP_CXX PkgConfig::CHAOSCRYPT_UTF8PROC)
