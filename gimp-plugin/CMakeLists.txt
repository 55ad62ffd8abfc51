# One executable for each GIMP that is found: gimp-2/chaoscrypt and gimp-3/chaoscrypt in the build folder.
option(CHAOSCRYPT_WITH_GIMP "Build the plug-in for each GIMP that is found" ${PROJECT_IS_TOP_LEVEL})
if(NOT CHAOSCRYPT_WITH_GIMP)
  chaoscrypt_summary("GIMP plug-in" "off")
  return()
endif()

if(NOT TARGET chaoscrypt_job)
  chaoscrypt_missing("GIMP plug-in" "the libraries in scripts/packages/gimp-plugin")
  return()
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(Gimp3Root.cmake)

file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp)
file(GLOB shared_sources CONFIGURE_DEPENDS *.cpp dialog/*.cpp editor/*.cpp)

add_library(chaoscrypt_gimp_core STATIC EXCLUDE_FROM_ALL ${core_sources})
chaoscrypt_defaults(chaoscrypt_gimp_core)
target_include_directories(chaoscrypt_gimp_core PUBLIC .)
target_link_libraries(chaoscrypt_gimp_core PUBLIC chaoscrypt_job PRIVATE Threads::Threads)

# A third argument takes the place of `major` in the names of the target and its folder.
function(chaoscrypt_gimp_plugin major libgimp)
  set(name ${major})
  if(ARGN)
    set(name ${ARGN})
  endif()
  set(target chaoscrypt_gimp${name})
  add_executable(${target} gimp-${major}/main.cpp ${shared_sources})
  chaoscrypt_defaults(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME chaoscrypt RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/gimp-${name}")
  # The installer copies this file as it is, and it needs no library of the project's.
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "")
  # The loops over pixels are in the core and the engine. The rest compiles faster so.
  target_compile_options(${target} PRIVATE -O1)
  target_include_directories(${target} PRIVATE gimp-${major})
  target_link_libraries(${target} PRIVATE ${libgimp} chaoscrypt_gimp_core)
endfunction()

# GIMP loads a plug-in only from a folder of the plug-in's own name.
function(chaoscrypt_install_gimp_plugin major)
  pkg_get_variable(prefix gimp-${major}.0 prefix)
  pkg_get_variable(folder gimp-${major}.0 gimplibdir)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${prefix}")
  install(TARGETS chaoscrypt_gimp${major} RUNTIME DESTINATION "${folder}/plug-ins/chaoscrypt" COMPONENT gimp)
  # What the finders load lies beside it.
  set(loaded)
  foreach(module download text)
    if(TARGET chaoscrypt_${module}_module)
      list(APPEND loaded "$<TARGET_FILE:chaoscrypt_${module}_module>")
    endif()
  endforeach()
  get_target_property(runtime chaoscrypt_detect_base CHAOSCRYPT_ONNXRUNTIME_FOLDER)
  if(runtime)
    list(APPEND loaded "${runtime}libonnxruntime.so.1" "${runtime}LICENSE" "${runtime}ThirdPartyNotices.txt")
  endif()
  install(FILES ${loaded} DESTINATION "${folder}/plug-ins/chaoscrypt" COMPONENT gimp)
endfunction()

pkg_check_modules(CHAOSCRYPT_GIMP2 QUIET IMPORTED_TARGET gimpui-2.0>=2.10 gexiv2>=0.14)
if(CHAOSCRYPT_GIMP2_FOUND)
  chaoscrypt_gimp_plugin(2 PkgConfig::CHAOSCRYPT_GIMP2)
  chaoscrypt_install_gimp_plugin(2)
  chaoscrypt_summary("GIMP 2.10 plug-in" "on")
else()
  chaoscrypt_missing("GIMP 2.10 plug-in" "the headers of GIMP 2.10 and gexiv2" OPTIONAL)
endif()

pkg_check_modules(CHAOSCRYPT_GIMP3 QUIET IMPORTED_TARGET gimpui-3.0)
if(NOT CHAOSCRYPT_GIMP3_FOUND AND CHAOSCRYPT_BUILD_TESTS)
  chaoscrypt_import_gimp3_root(chaoscrypt_gimp3_in_root "${CHAOSCRYPT_GIMP3_ROOT}")
endif()
if(CHAOSCRYPT_GIMP3_FOUND)
  chaoscrypt_gimp_plugin(3 PkgConfig::CHAOSCRYPT_GIMP3)
  chaoscrypt_install_gimp_plugin(3)
  chaoscrypt_summary("GIMP 3 plug-in" "on")
elseif(TARGET chaoscrypt_gimp3_in_root)
  chaoscrypt_gimp_plugin(3 chaoscrypt_gimp3_in_root)
  set_target_properties(chaoscrypt_gimp3 PROPERTIES SKIP_BUILD_RPATH ON CHAOSCRYPT_ROOT "${CHAOSCRYPT_GIMP3_ROOT}")
  chaoscrypt_summary("GIMP 3 plug-in" "on, for the tests in ${CHAOSCRYPT_GIMP3_ROOT}")
else()
  chaoscrypt_missing("GIMP 3 plug-in" "the headers of GIMP 3, or scripts/prepare-gimp" OPTIONAL)
endif()

if(CHAOSCRYPT_BUILD_TESTS)
  chaoscrypt_import_gimp3_root(chaoscrypt_gimp_in_newest_root "${CHAOSCRYPT_GIMP_NEWEST_ROOT}")
endif()
if(TARGET chaoscrypt_gimp_in_newest_root)
  chaoscrypt_gimp_plugin(3 chaoscrypt_gimp_in_newest_root 3-newest)
  set_target_properties(chaoscrypt_gimp3-newest PROPERTIES SKIP_BUILD_RPATH ON EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
endif()

if(NOT TARGET chaoscrypt_gimp2 AND NOT TARGET chaoscrypt_gimp3)
  chaoscrypt_missing("GIMP plug-in" "the headers of either GIMP")
endif()

find_program(CHAOSCRYPT_XGETTEXT xgettext)
if(CHAOSCRYPT_XGETTEXT)
  add_custom_target(chaoscrypt_gimp_pot
    COMMAND "${CHAOSCRYPT_XGETTEXT}" --keyword=tr --from-code=UTF-8 --no-location --package-name=chaoscrypt
      -o "${PROJECT_BINARY_DIR}/chaoscrypt.pot" ${core_sources} ${shared_sources} editor/precision.hpp
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
endif()
