chaoscrypt_gtest(test_veiled SOURCES paint_test.cpp veiled_test.cpp LIBRARIES chaoscrypt_engine)

if(TARGET chaoscrypt::opencv AND TARGET opencv_imgcodecs)
  chaoscrypt_gtest(test_veiled_opencv SOURCES opencv_test.cpp LIBRARIES chaoscrypt::opencv opencv_imgcodecs)
  if(CHAOSCRYPT_HAVE_CUDA)
    chaoscrypt_gtest(test_gpu_paint SOURCES gpu_paint_test.cpp LIBRARIES chaoscrypt::opencv chaoscrypt_cuda CUDA::cudart_static)
  endif()
endif()
