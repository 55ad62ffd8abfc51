# Adds the part of this folder that cv::chaoscrypt shares, the face finder included, to a target of the calling folder.
# Its source files' options hold only there. `modules` lists the targets that it may load (modules.hpp).
function(chaoscrypt_add_detect_base target modules)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(cpu "${here}/faces/cpu")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${here}/faces/*.cpp")
  foreach(name box eight_bit face_finder models modules scene sought)
    list(APPEND sources "${here}/${name}.cpp")
  endforeach()

  # Products are fused with their sums, and square roots become vectors.
  set_source_files_properties("${cpu}/kernels_portable.cpp" PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
  set_source_files_properties("${cpu}/sampler.cpp" PROPERTIES COMPILE_OPTIONS -fno-math-errno)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_source_files_properties("${cpu}/kernels_avx2.cpp" PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-mavx2;-mfma")
    set_source_files_properties("${cpu}/kernels_avx512.cpp" PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-mavx512f")
  else()
    list(FILTER sources EXCLUDE REGEX "/kernels_avx[0-9]+\\.cpp$")
  endif()

  find_path(CHAOSCRYPT_PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp)
  set_property(SOURCE "${here}/face_finder.cpp" PROPERTY COMPILE_DEFINITIONS
    "CHAOSCRYPT_HAVE_PROTOZERO=$<BOOL:${CHAOSCRYPT_PROTOZERO_INCLUDE_DIR}>")
  if(CHAOSCRYPT_PROTOZERO_INCLUDE_DIR)
    target_include_directories(${target} SYSTEM PRIVATE "${CHAOSCRYPT_PROTOZERO_INCLUDE_DIR}")
    chaoscrypt_summary("detect: faces" "on")
  else()
    list(REMOVE_ITEM sources "${here}/faces/onnx_reader.cpp")
    chaoscrypt_missing("detect: faces" "protozero")
  endif()

  list(JOIN modules " " built)
  set(bin_to_modules .)
  if(modules)
    file(RELATIVE_PATH bin_to_modules "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/chaoscrypt")
  endif()
  # The version keeps a program from loading another release's module.
  set_property(SOURCE "${here}/modules.cpp" PROPERTY COMPILE_DEFINITIONS CHAOSCRYPT_MODULES="${built}"
    CHAOSCRYPT_MODULE_SUFFIX="-${PROJECT_VERSION}.so" CHAOSCRYPT_BIN_TO_MODULES="${bin_to_modules}")

  include("${here}/networks/Networks.cmake")
  chaoscrypt_add_networks(${target})
  target_sources(${target} PRIVATE ${sources})
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
endfunction()
