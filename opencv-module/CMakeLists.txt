file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(opencv_chaoscrypt SHARED ${sources})
add_library(chaoscrypt::opencv ALIAS opencv_chaoscrypt)
chaoscrypt_defaults(opencv_chaoscrypt)
target_include_directories(opencv_chaoscrypt PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
# Without it, CV_EXPORTS is empty outside an OpenCV build.
target_compile_definitions(opencv_chaoscrypt PRIVATE CVAPI_EXPORTS)
target_link_libraries(opencv_chaoscrypt PUBLIC opencv_core PRIVATE chaoscrypt_cuda)
target_link_options(opencv_chaoscrypt PRIVATE LINKER:--exclude-libs,ALL)
