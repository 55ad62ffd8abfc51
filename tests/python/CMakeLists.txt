# cv2.chaoscrypt, in a real OpenCV build that is kept in the cache.
set_directory_properties(PROPERTIES LABELS slow)
if(NOT TARGET chaoscrypt::opencv OR CHAOSCRYPT_SANITIZE OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(prefix "${CMAKE_CURRENT_BINARY_DIR}/opencv")
add_test(NAME python_build COMMAND "${PROJECT_SOURCE_DIR}/scripts/build-opencv-module" cpu "${prefix}")
set_tests_properties(python_build PROPERTIES
  FIXTURES_SETUP cv2 COST 1000 TIMEOUT 3600 LABELS "package;slow" ENVIRONMENT "PYTHON=${CHAOSCRYPT_PYTHON}")

chaoscrypt_pytest(python .)
set_tests_properties(python PROPERTIES FIXTURES_REQUIRED cv2 LABELS "pytest;package;slow")
set_property(TEST python APPEND PROPERTY ENVIRONMENT "PYTHONPATH=${prefix}/python")
