if(NOT TARGET chaoscrypt::opencv OR NOT TARGET opencv_imgcodecs)
  return()
endif()

chaoscrypt_gtest(test_opencv SOURCES mat_test.cpp LIBRARIES chaoscrypt::opencv opencv_imgcodecs)
if(CHAOSCRYPT_HAVE_CUDA)
  chaoscrypt_gtest(test_gpu_opencv SOURCES gpumat_test.cpp LIBRARIES chaoscrypt::opencv opencv_imgcodecs chaoscrypt_cuda CUDA::cudart_static)
  chaoscrypt_gtest(test_gpu_wrapped SOURCES wrapped_test.cpp LIBRARIES chaoscrypt::opencv chaoscrypt_cuda CUDA::cudart_static)
endif()
