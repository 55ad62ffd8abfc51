find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
set(private_headers "${PROJECT_SOURCE_DIR}/modules/chaoscrypt/src" "${PROJECT_SOURCE_DIR}/cuda/src")

# The kernels' bodies on the host. They view bytes as words, as device code may.
chaoscrypt_gtest(test_kernels SOURCES planner_test.cpp emulated_cipher_test.cpp emulated_sort_test.cpp emulated_vectors_test.cpp
  LIBRARIES chaoscrypt_cuda OpenSSL::Crypto)
target_include_directories(test_kernels PRIVATE ${private_headers})
target_compile_options(test_kernels PRIVATE -fno-strict-aliasing)

if(CHAOSCRYPT_HAVE_CUDA)
  chaoscrypt_gtest(test_gpu_backend SOURCES gpu_batch_test.cpp gpu_cipher_test.cpp gpu_endurance_test.cpp gpu_sort_test.cpp gpu_vectors.cu
    gpu_vectors_test.cpp LIBRARIES chaoscrypt_cuda CUDA::cudart_static OpenSSL::Crypto)
  target_include_directories(test_gpu_backend PRIVATE ${private_headers})
endif()
if(CHAOSCRYPT_HAVE_CUDA AND TARGET opencv_imgcodecs)
  chaoscrypt_gtest(test_gpu_faces SOURCES gpu_faces_test.cpp
    LIBRARIES chaoscrypt_cuda_faces chaoscrypt_detect_base opencv_core opencv_imgcodecs CUDA::cudart_static)
  add_dependencies(test_gpu_faces chaoscrypt_cuda_module)
endif()

if(CHAOSCRYPT_BUILD_APPS AND TARGET chaoscrypt_job)
  chaoscrypt_gtest(test_jpeg_host SOURCES emulated_jpeg_test.cpp picture_gpu_test.cpp ../../cuda/src/jpeg/scan.cpp LIBRARIES chaoscrypt_job)
  target_include_directories(test_jpeg_host PRIVATE ${private_headers})
  target_compile_options(test_jpeg_host PRIVATE -fno-strict-aliasing)
endif()
if(CHAOSCRYPT_HAVE_CUDA AND CHAOSCRYPT_NVJPEG_INCLUDE_DIR AND TARGET chaoscrypt_job)
  chaoscrypt_gtest(test_gpu_jpeg SOURCES gpu_jpeg_test.cpp LIBRARIES chaoscrypt_job chaoscrypt_cuda_jpeg CUDA::cudart_static)
  add_dependencies(test_gpu_jpeg chaoscrypt_cuda_module)
endif()
