# The libraries in the page, from their sources in SOURCES, as one archive with their headers and licences.
# Their own builds would spend minutes on probing a platform that is always the same.
cmake_minimum_required(VERSION 3.22)
project(chaoscrypt_web_libraries C CXX)
include(flags.cmake)

add_library(libraries STATIC)
install(TARGETS libraries)
set(made "${PROJECT_BINARY_DIR}/include")
install(DIRECTORY "${made}" DESTINATION .)

# FILES and HEADERS are patterns, and INCLUDES folders, inside the package.
function(library package)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT;HEADERS_IN" "FILES;HEADERS;INCLUDES;DEFINE;LICENCE")
  foreach(list FILES HEADERS INCLUDES LICENCE)
    list(TRANSFORM arg_${list} PREPEND "${SOURCES}/${package}/")
  endforeach()
  file(GLOB files ${arg_FILES})
  file(GLOB headers ${arg_HEADERS})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "${arg_EXCEPT}")
  endif()
  file(COPY ${headers} DESTINATION "${made}/${arg_HEADERS_IN}")
  install(FILES ${arg_LICENCE} DESTINATION licences/${package})
  if(NOT files)
    return()
  endif()
  add_library(${package} OBJECT ${files})
  target_include_directories(${package} PRIVATE ${arg_INCLUDES} "${made}")
  target_compile_definitions(${package} PRIVATE ${arg_DEFINE})
  target_link_libraries(libraries PRIVATE ${package})
endfunction()

library(zlib FILES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c HEADERS zlib.h zconf.h DEFINE Z_HAVE_UNISTD_H LICENCE LICENSE)
library(libdeflate FILES lib/*.c EXCEPT gzip_ HEADERS libdeflate.h LICENCE COPYING)
library(utf8proc FILES utf8proc.c HEADERS utf8proc.h LICENCE LICENSE.md)
library(libfec FILES *_rs_char.c EXCEPT exercise_ HEADERS fec.h LICENCE lesser.txt)
library(nlohmann-json3 HEADERS single_include/nlohmann/*.hpp HEADERS_IN nlohmann LICENCE LICENSE.MIT)
library(protozero HEADERS include/protozero/*.hpp HEADERS_IN protozero LICENCE LICENSE.md LICENSE.from_folly)
library(pugixml FILES src/pugixml.cpp HEADERS src/*.hpp LICENCE LICENSE.md)
library(giflib FILES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c HEADERS gif_lib.h LICENCE COPYING)
library(lcms2 FILES src/*.c EXCEPT "cms(cgats|ps2)" HEADERS include/lcms2.h INCLUDES include DEFINE CMS_NO_PTHREADS LICENCE LICENSE)
library(libwebp FILES sharpyuv/*.c src/dec/*.c src/demux/demux.c src/dsp/*.c src/enc/*.c src/utils/*.c EXCEPT "_(mips|msa|neon|sse)[^/]*$"
  HEADERS src/webp/*.h HEADERS_IN webp INCLUDES . LICENCE COPYING)

configure_file("${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt" "${made}/pnglibconf.h" COPYONLY)
library(libpng1.6 FILES png*.c EXCEPT pngtest HEADERS png.h pngconf.h LICENCE LICENSE)

set(in src/libsodium)
configure_file("${SOURCES}/libsodium/builds/msvc/version.h" "${made}/sodium/version.h" COPYONLY)
library(libsodium
  FILES ${in}/crypto_aead/chacha20poly1305/*/*.c ${in}/crypto_auth/hmacsha256/*.c ${in}/crypto_core/ed25519/ref10/*.c
    ${in}/crypto_core/hchacha20/*.c ${in}/crypto_hash/sha256/cp/*.c ${in}/crypto_onetimeauth/poly1305/*.c
    ${in}/crypto_onetimeauth/poly1305/donna/*.c ${in}/crypto_pwhash/scrypt*/*.c ${in}/crypto_pwhash/scrypt*/nosse/*.c
    ${in}/crypto_scalarmult/curve25519/*.c ${in}/crypto_scalarmult/curve25519/ref10/*.c ${in}/crypto_stream/chacha20/*.c
    ${in}/crypto_stream/chacha20/ref/*.c ${in}/crypto_verify/*/*.c ${in}/sodium/core.c ${in}/sodium/utils.c
  HEADERS ${in}/include/sodium/*.h HEADERS_IN sodium INCLUDES ${in}/include/sodium
  DEFINE CONFIGURED NATIVE_LITTLE_ENDIAN HAVE_POSIX_MEMALIGN HAVE_WEAK_SYMBOLS HAVE_INLINE_ASM LICENCE LICENSE)

# configure(PACKAGE HEADER SUFFIX NAME[=VALUE]...): makes the header from its template. A name alone is switched on.
function(configure package header suffix)
  foreach(setting IN LISTS ARGN)
    string(REPLACE "=" ";" parts "${setting}=1")
    list(POP_FRONT parts name value)
    set(${name} "${value}")
  endforeach()
  cmake_path(GET header FILENAME name)
  configure_file("${SOURCES}/${package}/${header}${suffix}" "${made}/${name}")
endfunction()

configure(libjpeg-turbo jconfig.h .in JPEG_LIB_VERSION=62 VERSION=2.1.5 LIBJPEG_TURBO_VERSION_NUMBER=2001005 BITS_IN_JSAMPLE=8
  D_ARITH_CODING_SUPPORTED MEM_SRCDST_SUPPORTED)
configure(libjpeg-turbo jconfigint.h .in VERSION=2.1.5 INLINE=inline THREAD_LOCAL=__thread SIZE_T=4 HAVE_BUILTIN_CTZL)
configure(libjpeg-turbo jversion.h .in COPYRIGHT_YEAR=1991-2023)
library(libjpeg-turbo FILES j*.c EXCEPT "(ext|565|-tj|jcarith|jcstest|jpegtran|jstdhuff)\\.c$"
  HEADERS jerror.h jmorecfg.h jpeglib.h LICENCE LICENSE.md README.ijg)

foreach(bits 8 16 32 64)
  set(TIFF_INT${bits}_T int${bits}_t)
  set(TIFF_UINT${bits}_T uint${bits}_t)
endforeach()
configure(tiff libtiff/tiffconf.h .cmake.in TIFF_SSIZE_T=int32_t HOST_BIG_ENDIAN=0 HAVE_IEEEFP CCITT_SUPPORT JPEG_SUPPORT LZW_SUPPORT
  PACKBITS_SUPPORT ZIP_SUPPORT STRIPCHOP_DEFAULT SUBIFD_SUPPORT DEFAULT_EXTRASAMPLE_AS_ALPHA CHECK_JPEG_YCBCR_SUBSAMPLING)
configure(tiff libtiff/tif_config.h .cmake.in SIZEOF_SIZE_T=4 STRIP_SIZE_DEFAULT=8192 TIFF_MAX_DIR_COUNT=1048576 HAVE_ASSERT_H
  HAVE_FCNTL_H HAVE_FSEEKO HAVE_SYS_TYPES_H HAVE_UNISTD_H)
configure(tiff libtiff/tiffvers.h .cmake.in LIBTIFF_VERSION=4.7.0 LIBTIFF_RELEASE_DATE=20240911 LIBTIFF_MAJOR_VERSION=4
  LIBTIFF_MINOR_VERSION=7 LIBTIFF_MICRO_VERSION=0)
library(tiff FILES libtiff/tif_*.c EXCEPT "tif_(win32|jbig|lerc|luv|lzma|next|ojpeg|pixarlog|thunder|webp|zstd)"
  HEADERS libtiff/tiff.h libtiff/tiffio.h LICENCE LICENSE.md)
