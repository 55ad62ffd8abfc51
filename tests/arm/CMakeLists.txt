set_directory_properties(PROPERTIES LABELS slow)
add_test(NAME Arm.TheEngineOpensTheGoldenFilesUnderQemu COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${CMAKE_CURRENT_BINARY_DIR}/engine")
set_tests_properties(Arm.TheEngineOpensTheGoldenFilesUnderQemu PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600)
