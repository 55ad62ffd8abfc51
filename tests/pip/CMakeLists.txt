# The Python package of bindings/python, as pip builds it.
set_directory_properties(PROPERTIES LABELS slow)
if(NOT TARGET chaoscrypt_cli OR CHAOSCRYPT_SANITIZE OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_test(NAME pip COMMAND "${PROJECT_SOURCE_DIR}/scripts/test-python")
set_tests_properties(pip PROPERTIES COST 900 TIMEOUT 3600 LABELS "pytest;package;slow"
  ENVIRONMENT "CHAOSCRYPT_BUILD=${PROJECT_BINARY_DIR};CHAOSCRYPT_REQUIRE_ALL=$<BOOL:${CHAOSCRYPT_REQUIRE_ALL}>")
