set_directory_properties(PROPERTIES LABELS slow)
if(TARGET chaoscrypt-bench)
  chaoscrypt_pytest(bench test_bench.py)
endif()
