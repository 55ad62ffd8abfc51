if(TARGET chaoscrypt-bench)
  chaoscrypt_pytest(bench test_bench.py)
endif()
