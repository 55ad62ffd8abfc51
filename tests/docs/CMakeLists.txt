chaoscrypt_pytest(docs test_manual.py)

if(NOT TARGET chaoscrypt::opencv OR NOT TARGET opencv_imgcodecs)
  return()
endif()

file(GLOB_RECURSE pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
file(GLOB readme CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md")
add_custom_command(OUTPUT examples.cpp
  COMMAND "${CHAOSCRYPT_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" examples.cpp
  DEPENDS generate.py examples.py ${pages} ${readme})

# The C++ examples. Only some need a GPU, but this name has scripts/gpu-test run those too.
chaoscrypt_gtest(test_gpu_docs SOURCES "${CMAKE_CURRENT_BINARY_DIR}/examples.cpp"
  LIBRARIES chaoscrypt::opencv opencv_imgcodecs opencv_imgproc)
target_compile_options(test_gpu_docs PRIVATE -Wno-shadow -Wno-unused)
if(CHAOSCRYPT_HAVE_CUDA)
  target_compile_definitions(test_gpu_docs PRIVATE CHAOSCRYPT_HAVE_CUDA)
  target_link_libraries(test_gpu_docs PRIVATE CUDA::cudart_static)
endif()
