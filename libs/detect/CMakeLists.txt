# Nothing here links a heavy library. What needs OpenCV's dnn, Tesseract or libcurl lies in modules, which are loaded
# on first use (modules.hpp). A program that is installed outside the prefix's bin folder copies the files of the
# targets in chaoscrypt_detect's property CHAOSCRYPT_MODULES beside itself.
option(CHAOSCRYPT_WITH_TESSERACT "Build --text, if Tesseract is found" ON)
option(CHAOSCRYPT_WITH_CURL "Build the download of the face model, if libcurl is found" ON)

# The part that cv::chaoscrypt and the modules use. It needs no more than the engine does.
chaoscrypt_library(chaoscrypt_detect_base box.cpp eight_bit.cpp face_finder.cpp modules.cpp models.cpp)
target_link_libraries(chaoscrypt_detect_base PUBLIC chaoscrypt_files PRIVATE ${CMAKE_DL_LIBS})

# The version keeps a program from loading another release's module.
set(suffix "-${PROJECT_VERSION}.so")
set(modules)

function(chaoscrypt_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  set(target chaoscrypt_${name}_module)
  list(TRANSFORM arg_SOURCES PREPEND ${name}/)
  add_library(${target} MODULE ${arg_SOURCES})
  chaoscrypt_defaults(${target})
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME chaoscrypt-${name} SUFFIX "${suffix}"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/chaoscrypt")
  target_link_libraries(${target} PRIVATE chaoscrypt_detect_base ${arg_LIBRARIES})
  # cv::chaoscrypt finds faces too.
  if(CHAOSCRYPT_BUILD_APPS OR name STREQUAL "faces")
    install(TARGETS ${target} DESTINATION "${CMAKE_INSTALL_LIBDIR}/chaoscrypt")
  else()
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  set(modules ${modules} ${target} PARENT_SCOPE)
  chaoscrypt_summary("detect: ${name}" "on")
endfunction()

if(NOT CHAOSCRYPT_WITH_OPENCV)
  chaoscrypt_summary("detect: faces" "off")
elseif(OpenCV_VERSION VERSION_GREATER_EQUAL 4.6 AND opencv_dnn IN_LIST OpenCV_LIB_COMPONENTS)
  chaoscrypt_module(faces SOURCES passes.cpp pyramid_finder.cpp yunet.cpp LIBRARIES opencv_dnn opencv_imgproc opencv_core)
else()
  chaoscrypt_missing("detect: faces" "OpenCV's dnn and imgproc" OPTIONAL)
endif()

pkg_check_modules(CHAOSCRYPT_TESSERACT QUIET IMPORTED_TARGET tesseract>=5 lept)
if(NOT CHAOSCRYPT_WITH_TESSERACT)
  chaoscrypt_summary("detect: text" "off")
elseif(CHAOSCRYPT_TESSERACT_FOUND)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  chaoscrypt_module(text SOURCES line_reader.cpp page.cpp LIBRARIES PkgConfig::CHAOSCRYPT_TESSERACT OpenMP::OpenMP_CXX)
else()
  chaoscrypt_missing("detect: text" "Tesseract 5")
endif()

pkg_check_modules(CHAOSCRYPT_CURL QUIET IMPORTED_TARGET libcurl>=7.85)
if(NOT CHAOSCRYPT_WITH_CURL)
  chaoscrypt_summary("detect: download" "off")
elseif(CHAOSCRYPT_CURL_FOUND)
  chaoscrypt_module(download SOURCES fetch.cpp LIBRARIES PkgConfig::CHAOSCRYPT_CURL)
else()
  chaoscrypt_missing("detect: download" "libcurl 7.85 or later")
endif()

file(RELATIVE_PATH bin_to_modules "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/chaoscrypt")
list(JOIN modules " " built)
set_property(SOURCE modules.cpp PROPERTY COMPILE_DEFINITIONS
  CHAOSCRYPT_MODULES="${built}" CHAOSCRYPT_MODULE_SUFFIX="${suffix}" CHAOSCRYPT_BIN_TO_MODULES="${bin_to_modules}")

find_package(nlohmann_json 3.9 QUIET)
pkg_check_modules(CHAOSCRYPT_LABELS QUIET IMPORTED_TARGET glib-2.0 pugixml yaml-cpp)
if(NOT nlohmann_json_FOUND OR NOT CHAOSCRYPT_LABELS_FOUND)
  return()
endif()
chaoscrypt_library(chaoscrypt_detect *.cpp)
get_target_property(sources chaoscrypt_detect SOURCES)
get_target_property(base_sources chaoscrypt_detect_base SOURCES)
list(FILTER sources EXCLUDE REGEX "/detect/(faces|text|download)/[^/]*$")
list(REMOVE_ITEM sources ${base_sources})
set_target_properties(chaoscrypt_detect PROPERTIES SOURCES "${sources}" CHAOSCRYPT_MODULES "${modules}")
target_link_libraries(chaoscrypt_detect
  PUBLIC chaoscrypt_detect_base nlohmann_json::nlohmann_json PRIVATE PkgConfig::CHAOSCRYPT_LABELS)
if(modules)
  add_dependencies(chaoscrypt_detect ${modules})
endif()
