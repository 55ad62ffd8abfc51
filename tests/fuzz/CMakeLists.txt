add_library(fuzz_targets STATIC targets.cpp)
chaoscrypt_defaults(fuzz_targets)
target_include_directories(fuzz_targets PUBLIC .. "${PROJECT_SOURCE_DIR}/modules/chaoscrypt/src")
target_link_libraries(fuzz_targets PUBLIC chaoscrypt_engine)

chaoscrypt_gtest(test_fuzz_corpus SOURCES corpus_test.cpp LIBRARIES fuzz_targets)

if(CHAOSCRYPT_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzz fuzz.cpp)
  chaoscrypt_defaults(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
