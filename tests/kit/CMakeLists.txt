set_directory_properties(PROPERTIES LABELS slow)
if(TARGET chaoscrypt_kit)
  chaoscrypt_gtest(test_kit SOURCES kit_test.cpp LIBRARIES chaoscrypt_kit)
endif()
