find_package(PkgConfig REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
pkg_check_modules(CHAOSCRYPT_VIDEO_NEEDS QUIET IMPORTED_TARGET libavformat>=58 libavcodec>=58 libavutil>=56 glib-2.0)
if(NOT TARGET chaoscrypt::opencv OR NOT TARGET chaoscrypt_kit OR NOT TARGET opencv_videoio OR NOT CHAOSCRYPT_VIDEO_NEEDS_FOUND)
  chaoscrypt_missing("chaoscrypt-video" "OpenCV's videoio, libavformat and GLib")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(chaoscrypt_video ${sources})
chaoscrypt_defaults(chaoscrypt_video)
set_target_properties(chaoscrypt_video PROPERTIES OUTPUT_NAME chaoscrypt-video)
target_link_libraries(chaoscrypt_video PRIVATE
  chaoscrypt::opencv chaoscrypt_kit chaoscrypt_cli_shell opencv_videoio OpenSSL::Crypto PkgConfig::CHAOSCRYPT_VIDEO_NEEDS)

# OpenCV 5 moved the cascade detector to a contrib module.
set(detector opencv_objdetect)
if(OpenCV_VERSION_MAJOR GREATER_EQUAL 5)
  set(detector opencv_xobjdetect)
endif()
if(TARGET ${detector})
  target_link_libraries(chaoscrypt_video PRIVATE ${detector})
  set_source_files_properties(face_finder.cpp PROPERTIES COMPILE_DEFINITIONS
    "CHAOSCRYPT_OPENCV_DATA=\"${OpenCV_INSTALL_PATH}/share/opencv${OpenCV_VERSION_MAJOR}\"")
  chaoscrypt_summary("chaoscrypt-video" "on")
else()
  chaoscrypt_summary("chaoscrypt-video" "on, but --faces needs ${detector}")
endif()
