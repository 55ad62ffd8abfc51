# The CUDA back end. Without nvcc it keeps its interface, and every call that needs a GPU throws NoGpu.
add_library(chaoscrypt_cuda STATIC src/planner.cpp src/route.cpp)
chaoscrypt_defaults(chaoscrypt_cuda)
target_include_directories(chaoscrypt_cuda PUBLIC include PRIVATE src)
target_link_libraries(chaoscrypt_cuda PUBLIC chaoscrypt_engine)

if(CHAOSCRYPT_HAVE_CUDA)
  file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp src/*/*.cu)
  target_sources(chaoscrypt_cuda PRIVATE ${sources})
  target_link_libraries(chaoscrypt_cuda PRIVATE CUDA::cudart_static)
else()
  target_sources(chaoscrypt_cuda PRIVATE src/absent.cpp)
endif()
