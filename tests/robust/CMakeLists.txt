chaoscrypt_pytest(robust_specification test_specification.py)

# libjpeg and stb are two encoders that share no code.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CHAOSCRYPT_TEST_CODECS QUIET IMPORTED_TARGET libjpeg libpng stb)
if(NOT CHAOSCRYPT_TEST_CODECS_FOUND)
  chaoscrypt_missing("robust form's tests" "libjpeg, libpng and stb")
  return()
endif()

add_library(robust_channels STATIC channels.cpp)
chaoscrypt_defaults(robust_channels)
target_link_libraries(robust_channels PUBLIC chaoscrypt_engine PRIVATE PkgConfig::CHAOSCRYPT_TEST_CODECS)

chaoscrypt_gtest(test_robust SOURCES robust_test.cpp hostile_test.cpp LIBRARIES robust_channels)
target_include_directories(test_robust PRIVATE "${PROJECT_SOURCE_DIR}/modules/chaoscrypt/src")

add_executable(robust-survival survival.cpp)
chaoscrypt_defaults(robust-survival)
target_link_libraries(robust-survival PRIVATE robust_channels)
