# The web page in real browsers. scripts/build-web makes the page, and scripts/prepare-browsers installs them.
set_directory_properties(PROPERTIES LABELS slow)
if(NOT TARGET chaoscrypt_cli OR CHAOSCRYPT_SANITIZE)
  return()
endif()

foreach(browser chromium firefox)
  add_test(NAME web_${browser} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND ./offline "${CHAOSCRYPT_PYTHON}" -B -m pytest -q -rs -p no:cacheprovider -k ${browser})
  set_tests_properties(web_${browser} PROPERTIES LABELS "pytest;web;slow" COST 150 SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped[^\n]* in "
    ENVIRONMENT "CHAOSCRYPT_BUILD=${PROJECT_BINARY_DIR};CHAOSCRYPT_REQUIRE_ALL=$<BOOL:${CHAOSCRYPT_REQUIRE_ALL}>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli:${PROJECT_SOURCE_DIR}/tests/support")
endforeach()
