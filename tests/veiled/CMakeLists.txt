chaoscrypt_gtest(test_veiled SOURCES golden_test.cpp paint_test.cpp veiled_test.cpp LIBRARIES chaoscrypt_engine)
target_include_directories(test_veiled PRIVATE "${PROJECT_SOURCE_DIR}/modules/chaoscrypt/src")

if(TARGET chaoscrypt::opencv AND TARGET opencv_imgcodecs)
  chaoscrypt_gtest(test_veiled_opencv SOURCES opencv_test.cpp LIBRARIES chaoscrypt::opencv opencv_imgcodecs)
  if(CHAOSCRYPT_HAVE_CUDA)
    chaoscrypt_gtest(test_gpu_paint SOURCES gpu_paint_test.cpp LIBRARIES chaoscrypt::opencv chaoscrypt_cuda CUDA::cudart_static)
  endif()
endif()
