if(NOT TARGET chaoscrypt::opencv)
  return()
endif()

# It needs only OpenCV's core, and builds with any. To run, it needs one that has CUDA.
add_executable(chaoscrypt_pipeline main.cpp)
chaoscrypt_defaults(chaoscrypt_pipeline)
set_target_properties(chaoscrypt_pipeline PROPERTIES OUTPUT_NAME chaoscrypt-pipeline)
target_link_libraries(chaoscrypt_pipeline PRIVATE chaoscrypt::opencv)
