find_package(GTest REQUIRED)
include(GoogleTest)
# Debian's Python has the packages that the tests import, whichever comes first on the path.
find_program(CHAOSCRYPT_PYTHON python3 HINTS /usr/bin)

add_library(chaoscrypt_test_support INTERFACE)
target_include_directories(chaoscrypt_test_support INTERFACE .)
target_link_libraries(chaoscrypt_test_support INTERFACE GTest::gtest_main)

# A GoogleTest program. scripts/gpu-test runs those whose names start with test_gpu_. Tests start in the project's root.
function(chaoscrypt_gtest name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  chaoscrypt_defaults(${name})
  # Test bodies compile several times faster so, and what they test is optimised as usual.
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O1>")
  target_link_libraries(${name} PRIVATE chaoscrypt_test_support ${arg_LIBRARIES})
  get_directory_property(slow LABELS)
  set(label ${name})
  if(slow OR name MATCHES "^test_gpu_")
    set(label ${name}-slow)
  endif()
  gtest_discover_tests(${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${label})
endfunction()

# Runs pytest on files or folders, with CHAOSCRYPT_BUILD naming the build folder. Each skip is listed with its reason.
function(chaoscrypt_pytest name)
  add_test(NAME ${name} COMMAND "${CHAOSCRYPT_PYTHON}" -B -m pytest -q -rs -p no:cacheprovider ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  get_directory_property(slow LABELS)
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "CHAOSCRYPT_BUILD=${PROJECT_BINARY_DIR};CHAOSCRYPT_REQUIRE_ALL=$<BOOL:${CHAOSCRYPT_REQUIRE_ALL}>" LABELS "pytest;${slow}")
endfunction()

# A program of the C++ examples on the given pages, or in the manual. Only some need a GPU, but a name that starts with
# test_gpu_ has scripts/gpu-test run those too.
if(TARGET chaoscrypt::opencv AND TARGET opencv_imgcodecs)
  function(chaoscrypt_examples name)
    set(docs "${PROJECT_SOURCE_DIR}/tests/docs")
    set(pages ${ARGN})
    if(NOT pages)
      file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
    endif()
    add_custom_command(OUTPUT examples.cpp
      COMMAND "${CHAOSCRYPT_PYTHON}" -B "${docs}/generate.py" examples.cpp ${pages}
      DEPENDS "${docs}/generate.py" "${docs}/examples.py" ${pages})
    chaoscrypt_gtest(${name} SOURCES "${CMAKE_CURRENT_BINARY_DIR}/examples.cpp"
      LIBRARIES chaoscrypt::opencv opencv_imgcodecs opencv_imgproc)
    target_compile_options(${name} PRIVATE -Wno-shadow -Wno-unused)
    if(CHAOSCRYPT_HAVE_CUDA)
      target_compile_definitions(${name} PRIVATE CHAOSCRYPT_HAVE_CUDA)
      target_link_libraries(${name} PRIVATE CUDA::cudart_static)
    endif()
  endfunction()
endif()

chaoscrypt_pytest(test_support support)
chaoscrypt_add_subdirectories()

# scripts/test builds this target, and leaves the tests that are labelled slow to scripts/test --all.
add_custom_target(product_tests)
get_directory_property(folders SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  get_directory_property(labels DIRECTORY "${folder}" LABELS)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  list(FILTER targets EXCLUDE REGEX "^test_gpu_")
  if(targets AND NOT "slow" IN_LIST labels)
    add_dependencies(product_tests ${targets})
  endif()
endforeach()
foreach(product chaoscrypt_cli chaoscrypt_video chaoscrypt_gimp2 chaoscrypt_gimp3)
  if(TARGET ${product})
    add_dependencies(product_tests ${product})
  endif()
endforeach()

get_property(missing GLOBAL PROPERTY CHAOSCRYPT_MISSING)
foreach(reason IN LISTS missing)
  string(MAKE_C_IDENTIFIER "Missing: ${reason}" name)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "Skipped: ${reason}.")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped:")
endforeach()
