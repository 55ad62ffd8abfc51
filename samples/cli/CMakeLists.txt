option(CHAOSCRYPT_WITH_VIPS "Build the command line, if libvips is found" ON)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Arguments, keys and files. chaoscrypt-video stands on these too, so that both treat them alike.
pkg_check_modules(CHAOSCRYPT_GLIB QUIET IMPORTED_TARGET glib-2.0)
if(CHAOSCRYPT_GLIB_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS files/*.cpp keys/*.cpp shell/*.cpp)
  add_library(chaoscrypt_cli_shell STATIC EXCLUDE_FROM_ALL ${sources})
  chaoscrypt_defaults(chaoscrypt_cli_shell)
  target_include_directories(chaoscrypt_cli_shell PUBLIC .)
  target_link_libraries(chaoscrypt_cli_shell
    PUBLIC chaoscrypt_engine Threads::Threads PRIVATE Boost::program_options PkgConfig::CHAOSCRYPT_GLIB)
endif()

pkg_check_modules(CHAOSCRYPT_CODECS QUIET IMPORTED_TARGET vips>=8.14 libpng libjpeg libtiff-4>=4.5 libheif>=1.15 libwebpdemux libwebp
  libdeflate zlib libutf8proc)
find_package(GIF 5.1 QUIET)
if(NOT CHAOSCRYPT_WITH_VIPS)
  chaoscrypt_summary("chaoscrypt" "off")
  return()
elseif(NOT CHAOSCRYPT_CODECS_FOUND OR NOT GIF_FOUND)
  chaoscrypt_missing("chaoscrypt" "libvips 8.14 or later, libpng, libjpeg, libtiff 4.5 or later, libheif 1.15 or later, libwebp, giflib, libdeflate and zlib")
  return()
endif()
chaoscrypt_summary("chaoscrypt" "on, with libvips ${CHAOSCRYPT_CODECS_vips_VERSION}")

# Apart from the commands, so that the fuzzers can reach it.
file(GLOB formats CONFIGURE_DEPENDS formats/*.cpp)
add_library(chaoscrypt_cli_formats STATIC ${formats})
chaoscrypt_defaults(chaoscrypt_cli_formats)
target_link_libraries(chaoscrypt_cli_formats PUBLIC chaoscrypt_cli_shell PkgConfig::CHAOSCRYPT_CODECS GIF::GIF)

file(GLOB_RECURSE commands CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM commands ${sources} ${formats})
add_executable(chaoscrypt_cli ${commands})
chaoscrypt_defaults(chaoscrypt_cli)
set_target_properties(chaoscrypt_cli PROPERTIES OUTPUT_NAME chaoscrypt)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS CHAOSCRYPT_VERSION="${PROJECT_VERSION}")
target_link_libraries(chaoscrypt_cli PRIVATE chaoscrypt_cli_formats chaoscrypt_json)

install(FILES chaoscrypt.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME chaoscrypt)
