if(TARGET chaoscrypt_cli)
  chaoscrypt_pytest(golden_files test_files.py)
endif()
