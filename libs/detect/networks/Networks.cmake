# Adds the finders that run on ONNX Runtime to a target. Only its headers are needed to build them, since runtime.cpp loads the library.
function(chaoscrypt_add_networks target)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  # Where scripts/get-onnxruntime puts it on Debian 12.
  set(fetched "$ENV{HOME}/.cache/chaoscrypt/onnxruntime-sdk")
  if(DEFINED ENV{CHAOSCRYPT_CACHE})
    set(fetched "$ENV{CHAOSCRYPT_CACHE}/onnxruntime-sdk")
  elseif(DEFINED ENV{XDG_CACHE_HOME})
    set(fetched "$ENV{XDG_CACHE_HOME}/chaoscrypt/onnxruntime-sdk")
  endif()
  find_path(CHAOSCRYPT_ONNXRUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h PATHS "${fetched}/include" PATH_SUFFIXES onnxruntime)

  file(GLOB sources CONFIGURE_DEPENDS "${here}/*.cpp")
  if(CHAOSCRYPT_ONNXRUNTIME_INCLUDE_DIR)
    list(REMOVE_ITEM sources "${here}/no_runtime.cpp")
    set_property(SOURCE "${here}/runtime.cpp" PROPERTY COMPILE_OPTIONS "-isystem${CHAOSCRYPT_ONNXRUNTIME_INCLUDE_DIR}")
    chaoscrypt_summary("detect: ONNX Runtime" "on")
  else()
    list(REMOVE_ITEM sources "${here}/runtime.cpp")
    chaoscrypt_missing("detect: ONNX Runtime" "scripts/get-onnxruntime" OPTIONAL)
  endif()
  target_sources(${target} PRIVATE ${sources})

  # A library that is not the system's goes wherever the modules go.
  cmake_path(SET folder NORMALIZE "${CHAOSCRYPT_ONNXRUNTIME_INCLUDE_DIR}/../..")
  if(EXISTS "${folder}libonnxruntime.so.1")
    set_target_properties(${target} PROPERTIES CHAOSCRYPT_ONNXRUNTIME_FOLDER "${folder}")
  endif()
endfunction()
