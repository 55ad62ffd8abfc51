if(NOT CHAOSCRYPT_WITH_GIMP)
  return()
endif()

if(TARGET chaoscrypt::opencv AND TARGET opencv_imgcodecs)
  add_executable(gimp_test_opencv_writer opencv_writer.cpp)
  chaoscrypt_defaults(gimp_test_opencv_writer)
  target_link_libraries(gimp_test_opencv_writer PRIVATE chaoscrypt::opencv opencv_imgcodecs)
endif()

# Each of these starts one GIMP, with its window on a screen of its own, and runs every case in it.
foreach(major 2 3)
  if(NOT TARGET chaoscrypt_gimp${major})
    continue()
  endif()
  set(options --gimp=${major})
  get_target_property(root chaoscrypt_gimp${major} CHAOSCRYPT_ROOT)
  if(root)
    list(APPEND options "--gimp-root=${root}")
  endif()
  chaoscrypt_pytest(gimp${major} ${options} .)
  # pytest's last line, when nothing could run.
  set_tests_properties(gimp${major} PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in " COST 60)
endforeach()
