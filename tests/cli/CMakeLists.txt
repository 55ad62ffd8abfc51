if(NOT TARGET chaoscrypt_cli)
  return()
endif()

add_library(cli_disk_faults MODULE disk_faults.cpp)
chaoscrypt_defaults(cli_disk_faults)
target_link_libraries(cli_disk_faults PRIVATE ${CMAKE_DL_LIBS})

add_executable(cli_attach attach.cpp)
chaoscrypt_defaults(cli_attach)
target_link_libraries(cli_attach PRIVATE chaoscrypt_engine)

chaoscrypt_pytest(test_cli -n 2 .)
set_tests_properties(test_cli PROPERTIES PROCESSORS 2)
