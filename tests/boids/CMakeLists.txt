set_directory_properties(PROPERTIES LABELS slow)
if(NOT TARGET chaoscrypt-boids)
  return()
endif()

# One program holds the CPU's cases and the GPU's, which are the same ones. The GPU's skip where there is none.
chaoscrypt_gtest(test_gpu_boids SOURCES model_test.cpp simulation_test.cpp LIBRARIES chaoscrypt_boids)
chaoscrypt_pytest(boids_program test_program.py)
