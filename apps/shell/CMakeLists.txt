file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(chaoscrypt_shell STATIC EXCLUDE_FROM_ALL ${sources})
chaoscrypt_defaults(chaoscrypt_shell)
target_include_directories(chaoscrypt_shell PUBLIC ..)
set_source_files_properties(command.cpp PROPERTIES COMPILE_DEFINITIONS CHAOSCRYPT_VERSION="${PROJECT_VERSION}")
target_link_libraries(chaoscrypt_shell
  PUBLIC chaoscrypt_job_base Threads::Threads nlohmann_json::nlohmann_json PRIVATE Boost::program_options PkgConfig::CHAOSCRYPT_GLIB)
