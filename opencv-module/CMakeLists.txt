file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/src/*.cpp")
if(COMMAND ocv_add_module)
  include("${CMAKE_CURRENT_LIST_DIR}/../cmake/InsideOpenCV.cmake")
  return()
endif()

add_library(opencv_chaoscrypt SHARED ${sources})
add_library(chaoscrypt::opencv ALIAS opencv_chaoscrypt)
chaoscrypt_defaults(opencv_chaoscrypt)
target_include_directories(opencv_chaoscrypt PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
# Without it, CV_EXPORTS is empty outside an OpenCV build.
target_compile_definitions(opencv_chaoscrypt PRIVATE CVAPI_EXPORTS)
# OpenCV_LIBS is opencv_core, or opencv_world where OpenCV was built as one library.
target_link_libraries(opencv_chaoscrypt PUBLIC ${OpenCV_LIBS} PRIVATE chaoscrypt_cuda chaoscrypt_detect_base)
# FaceFinder loads it for its first GpuMat.
if(TARGET chaoscrypt_cuda_module)
  add_dependencies(opencv_chaoscrypt chaoscrypt_cuda_module)
endif()

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(opencv_chaoscrypt PRIVATE "LINKER:--version-script=${exports}")
set_target_properties(opencv_chaoscrypt PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} EXPORT_NAME opencv LINK_DEPENDS "${exports}")

include(../cmake/InstallLibrary.cmake)
