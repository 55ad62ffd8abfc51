find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
chaoscrypt_library(chaoscrypt_signing *.cpp)
target_link_libraries(chaoscrypt_signing PUBLIC chaoscrypt_files PRIVATE OpenSSL::Crypto)
