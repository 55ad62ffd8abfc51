# Installs cv::chaoscrypt: the library, its headers, and what find_package and pkg-config read.
include(CMakePackageConfigHelpers)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/chaoscrypt")
install(TARGETS opencv_chaoscrypt EXPORT chaoscrypt INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/opencv-module/include/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT chaoscrypt NAMESPACE chaoscrypt:: FILE chaoscrypt-targets.cmake DESTINATION "${config_folder}")

configure_file("${CMAKE_CURRENT_LIST_DIR}/chaoscrypt-config.cmake.in" chaoscrypt-config.cmake @ONLY)
write_basic_package_version_file(chaoscrypt-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/chaoscrypt-config.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/chaoscrypt-config-version.cmake" DESTINATION "${config_folder}")

# OpenCV's flags are written out, since most builds of it have no .pc file, and Debian's links every module.
list(TRANSFORM OpenCV_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE opencv_includes)
list(JOIN opencv_includes " " opencv_includes)
list(GET OpenCV_LIBS 0 opencv_library)
get_target_property(opencv_folder ${opencv_library} LOCATION)
cmake_path(GET opencv_folder PARENT_PATH opencv_folder)
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/chaoscrypt.pc.in" chaoscrypt.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/chaoscrypt.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
