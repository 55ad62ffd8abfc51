include(GNUInstallDirs)

# Installed programs find the library beside them, wherever the prefix is moved, and OpenCV where it was built against.
if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_INSTALL_RPATH)
  file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set(CMAKE_INSTALL_RPATH "$ORIGIN/${bin_to_lib}" "$ORIGIN/../lib")
  list(REMOVE_DUPLICATES CMAKE_INSTALL_RPATH)
  # To change the path on installing, CMake would pad it with empty entries, each of which means the working folder.
  set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# Installs every program named chaoscrypt or chaoscrypt-* that is defined in this folder or below it.
function(chaoscrypt_install_programs folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(name ${target} OUTPUT_NAME)
    if(type STREQUAL "EXECUTABLE" AND (name MATCHES "^chaoscrypt(-|$)" OR target MATCHES "^chaoscrypt-"))
      install(TARGETS ${target})
    endif()
  endforeach()
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    chaoscrypt_install_programs("${subfolder}")
  endforeach()
endfunction()
