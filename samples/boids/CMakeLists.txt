# program -> cpu, gpu -> model
if(NOT TARGET chaoscrypt_kit)
  return()
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(chaoscrypt_boids STATIC
  model/scene.cpp cpu/neighbour_pass.cpp cpu/radix_sort.cpp cpu/simulation.cpp program/search.cpp)
chaoscrypt_defaults(chaoscrypt_boids)
target_include_directories(chaoscrypt_boids PUBLIC .)
target_link_libraries(chaoscrypt_boids PUBLIC chaoscrypt_kit PRIVATE OpenMP::OpenMP_CXX)
# A fused multiply-add would change who is a neighbour.
target_compile_options(chaoscrypt_boids PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno>")
# Its vectors never cross a call, so their calling convention does not matter.
set_source_files_properties(cpu/neighbour_pass.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
if(CHAOSCRYPT_HAVE_CUDA)
  target_sources(chaoscrypt_boids PRIVATE gpu/kernels.cu gpu/radix_sort.cu gpu/simulation.cpp)
  chaoscrypt_summary("chaoscrypt-boids" "on")
else()
  target_sources(chaoscrypt_boids PRIVATE gpu/absent.cpp)
  chaoscrypt_summary("chaoscrypt-boids" "on, for the CPU only")
endif()

add_executable(chaoscrypt-boids
  program/back_end.cpp program/largest_crowd.cpp program/main.cpp program/request.cpp program/run.cpp)
chaoscrypt_defaults(chaoscrypt-boids)
target_link_libraries(chaoscrypt-boids PRIVATE chaoscrypt_boids)
