# 1.0.0 read pictures through libvips, and scripts turn the command line off by this name.
if(DEFINED CHAOSCRYPT_WITH_VIPS AND NOT CHAOSCRYPT_WITH_VIPS)
  chaoscrypt_summary("chaoscrypt" "off")
  return()
elseif(NOT TARGET chaoscrypt_imageio OR NOT TARGET chaoscrypt_chart OR NOT TARGET chaoscrypt_detect)
  chaoscrypt_missing("chaoscrypt" "libpng, libjpeg, libtiff 4.5 or later, libheif 1.15 or later, libwebp, giflib, libdeflate, zlib, pugixml and Pango")
  return()
endif()
chaoscrypt_summary("chaoscrypt" "on")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(chaoscrypt_cli ${sources})
chaoscrypt_defaults(chaoscrypt_cli)
set_target_properties(chaoscrypt_cli PROPERTIES OUTPUT_NAME chaoscrypt)
target_include_directories(chaoscrypt_cli PRIVATE .)
target_link_libraries(chaoscrypt_cli PRIVATE chaoscrypt_shell chaoscrypt_imageio chaoscrypt_credits chaoscrypt_chart chaoscrypt_detect PkgConfig::CHAOSCRYPT_GLIB)

install(FILES chaoscrypt.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME chaoscrypt)
