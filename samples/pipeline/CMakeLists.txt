if(NOT TARGET chaoscrypt::opencv OR NOT TARGET opencv_imgcodecs)
  return()
endif()

# An example, which is not installed. It builds with any OpenCV. To run, it needs one that has CUDA.
add_executable(chaoscrypt_pipeline main.cpp)
chaoscrypt_defaults(chaoscrypt_pipeline)
set_target_properties(chaoscrypt_pipeline PROPERTIES OUTPUT_NAME pipeline-example)
target_link_libraries(chaoscrypt_pipeline PRIVATE chaoscrypt::opencv opencv_imgcodecs)
