# The ways of getting the library, each tried from outside the checkout.
set_directory_properties(PROPERTIES LABELS slow)
if(NOT TARGET chaoscrypt::opencv OR NOT TARGET opencv_imgcodecs OR CHAOSCRYPT_SANITIZE)
  return()
endif()

add_executable(opencv_exchange exchange.cpp)
chaoscrypt_defaults(opencv_exchange)
target_link_libraries(opencv_exchange PRIVATE chaoscrypt::opencv opencv_imgcodecs)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

chaoscrypt_pytest(package_install test_install.py test_search_path.py)
chaoscrypt_pytest(package_fetch test_fetch.py)
set_tests_properties(package_install PROPERTIES COST 100)
set_tests_properties(package_fetch PROPERTIES COST 900 TIMEOUT 3600)
set_tests_properties(package_install package_fetch PROPERTIES LABELS "pytest;package;slow")
set_property(TEST package_install package_fetch APPEND PROPERTY ENVIRONMENT
  "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/docs"
  "CHAOSCRYPT_VERSION=${PROJECT_VERSION}" "CHAOSCRYPT_OPENCV_VERSION=${OpenCV_VERSION}" "OpenCV_DIR=${OpenCV_DIR}")
