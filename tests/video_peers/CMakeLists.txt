# Veiled videos with real peers: an RTSP server, which ./prepare installs, and the browsers of scripts/prepare-browsers.
set_directory_properties(PROPERTIES LABELS slow)
if(NOT TARGET chaoscrypt_video OR CHAOSCRYPT_SANITIZE)
  return()
endif()

add_test(NAME video_peers WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMAND ../web/offline "${CHAOSCRYPT_PYTHON}" -B -m pytest -q -rs -p no:cacheprovider)
set_tests_properties(video_peers PROPERTIES LABELS "pytest;slow" COST 100
  ENVIRONMENT "CHAOSCRYPT_BUILD=${PROJECT_BINARY_DIR};CHAOSCRYPT_REQUIRE_ALL=$<BOOL:${CHAOSCRYPT_REQUIRE_ALL}>")
