# Collects what is on and off, for the table at the end of configuring.

function(chaoscrypt_summary part state)
  string(SUBSTRING "${part}                        " 0 24 padded)
  set_property(GLOBAL APPEND_STRING PROPERTY CHAOSCRYPT_SUMMARY "\n     ${padded}${state}")
endfunction()

function(chaoscrypt_print_summary)
  get_property(lines GLOBAL PROPERTY CHAOSCRYPT_SUMMARY)
  message(STATUS "chaoscrypt ${PROJECT_VERSION}${lines}")
endfunction()
