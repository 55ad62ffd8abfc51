file(GLOB sources CONFIGURE_DEPENDS *.cpp)
chaoscrypt_gtest(test_engine SOURCES ${sources} LIBRARIES chaoscrypt_engine)
target_include_directories(test_engine PRIVATE "${PROJECT_SOURCE_DIR}/modules/chaoscrypt/src")
