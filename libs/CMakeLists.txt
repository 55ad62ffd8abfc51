# What the programs and the plug-in share. Each is built only if something links it.
find_package(PkgConfig REQUIRED)

function(chaoscrypt_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  chaoscrypt_defaults(${name})
  target_include_directories(${name} PUBLIC "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
endfunction()

chaoscrypt_library(chaoscrypt_files files/*.cpp)
target_link_libraries(chaoscrypt_files PUBLIC chaoscrypt_engine)

# The part of imageio that calls no codec.
chaoscrypt_library(chaoscrypt_metadata imageio/metadata/*.cpp)
target_link_libraries(chaoscrypt_metadata PUBLIC chaoscrypt_files)

pkg_check_modules(CHAOSCRYPT_CODECS QUIET IMPORTED_TARGET
  libpng libjpeg lcms2 libtiff-4>=4.5 libheif>=1.15 libwebpdemux libwebp libdeflate zlib libutf8proc)
find_package(GIF 5.1 QUIET)
# For the names of tags in tiff.h.
target_include_directories(chaoscrypt_metadata SYSTEM PRIVATE ${CHAOSCRYPT_CODECS_INCLUDE_DIRS})
if(CHAOSCRYPT_CODECS_FOUND AND GIF_FOUND)
  chaoscrypt_library(chaoscrypt_imageio imageio/*.cpp)
  get_target_property(sources chaoscrypt_imageio SOURCES)
  list(FILTER sources EXCLUDE REGEX "/imageio/metadata/")
  set_target_properties(chaoscrypt_imageio PROPERTIES SOURCES "${sources}")
  target_link_libraries(chaoscrypt_imageio PUBLIC chaoscrypt_metadata PRIVATE PkgConfig::CHAOSCRYPT_CODECS GIF::GIF)
endif()

pkg_check_modules(CHAOSCRYPT_PANGO QUIET IMPORTED_TARGET pangocairo)
if(CHAOSCRYPT_PANGO_FOUND)
  chaoscrypt_library(chaoscrypt_chart chart/*.cpp)
  target_link_libraries(chaoscrypt_chart PUBLIC chaoscrypt_engine PRIVATE PkgConfig::CHAOSCRYPT_PANGO)
endif()

foreach(folder credits detect signing videoio job)
  add_subdirectory(${folder})
endforeach()
