# FFmpeg 5.1 or later.
pkg_check_modules(CHAOSCRYPT_FFMPEG QUIET IMPORTED_TARGET GLOBAL
  libavformat>=59.27 libavcodec>=59.37 libavfilter>=8.44 libavdevice>=59.7 libavutil>=57.28)
if(CHAOSCRYPT_FFMPEG_FOUND)
  chaoscrypt_library(chaoscrypt_videoio *.cpp)
  target_link_libraries(chaoscrypt_videoio PUBLIC chaoscrypt_files PRIVATE PkgConfig::CHAOSCRYPT_FFMPEG)
endif()
