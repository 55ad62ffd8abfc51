chaoscrypt_gtest(test_analysis SOURCES engine_test.cpp LIBRARIES chaoscrypt_engine)
if(TARGET chaoscrypt::opencv)
  chaoscrypt_gtest(test_opencv_analysis SOURCES opencv_test.cpp LIBRARIES chaoscrypt::opencv)
endif()
