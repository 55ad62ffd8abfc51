# Finds GIMP 3 in the root that scripts/prepare-gimp makes. A plug-in built against it runs only inside that root.

if(DEFINED ENV{CHAOSCRYPT_CACHE})
  set(cache "$ENV{CHAOSCRYPT_CACHE}")
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(cache "$ENV{XDG_CACHE_HOME}/chaoscrypt")
else()
  set(cache "$ENV{HOME}/.cache/chaoscrypt")
endif()
set(CHAOSCRYPT_GIMP3_ROOT "${cache}/gimp3-root" CACHE PATH "A Debian root with GIMP 3, for testing where GIMP 3 is not installed")
set(CHAOSCRYPT_GIMP_NEWEST_ROOT "${cache}/gimp3-newest-root" CACHE PATH "The same with GIMP 3.2, for scripts/test-newest-gimp")

# Defines the imported target `name`, if the root is there.
function(chaoscrypt_import_gimp3_root name root)
  if(NOT EXISTS "${root}/.complete")
    return()
  endif()
  set(libraries "${root}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env --unset=PKG_CONFIG_PATH "PKG_CONFIG_LIBDIR=${libraries}/pkgconfig:${root}/usr/share/pkgconfig"
      "${PKG_CONFIG_EXECUTABLE}" --cflags-only-I --libs-only-l gimpui-3.0
    OUTPUT_VARIABLE flags COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  # The C library's headers and code must be this machine's, as the compiler is.
  list(REMOVE_ITEM flags -I/usr/include -I/usr/include/${CMAKE_LIBRARY_ARCHITECTURE} -lm -latomic)

  add_library(${name} INTERFACE IMPORTED)
  foreach(flag IN LISTS flags)
    if(flag MATCHES "^-I(.+)")
      target_include_directories(${name} INTERFACE "${root}${CMAKE_MATCH_1}")
    elseif(flag MATCHES "^-l(.+)")
      # As a flag, so that CMake plans no run-time search path through the root.
      target_link_libraries(${name} INTERFACE "-Wl,${libraries}/lib${CMAKE_MATCH_1}.so")
    endif()
  endforeach()
  # The root's libraries need the root's C library, which they get when they run.
  target_link_options(${name} INTERFACE LINKER:--allow-shlib-undefined LINKER:--as-needed)
endfunction()
