# The web page. scripts/build-web configures this with Emscripten, and with LIBRARIES as libraries/ installs them.
cmake_minimum_required(VERSION 3.22)
project(chaoscrypt_web CXX)
include(libraries/flags.cmake)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
set(engine "${root}/modules/chaoscrypt")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${engine}/src/*.cpp" "${root}/libs/files/*.cpp" "${root}/libs/imageio/*.cpp"
  "${root}/libs/job/picture/*.cpp")
# engine/ stands in for the first three, and the page has no use for the rest.
list(FILTER sources EXCLUDE REGEX "/src/crypto/|/src/base/parallel|/imageio/heif/|/src/analysis/|/keystream_avx|video[^/]*$|/veiled_video/")
list(FILTER sources EXCLUDE REGEX "/job/picture/(search|rekey)")
file(GLOB_RECURSE own CONFIGURE_DEPENDS engine/*.cpp)

add_executable(engine ${sources} "${root}/libs/job/keys.cpp" ${own})
set_target_properties(engine PROPERTIES CXX_STANDARD 17 SUFFIX .js)
target_include_directories(engine PRIVATE engine "${engine}/include" "${engine}/src" "${root}/libs")
target_include_directories(engine SYSTEM PRIVATE "${LIBRARIES}/include")
target_compile_definitions(engine PRIVATE CHAOSCRYPT_HAVE_ROBUST)
target_compile_options(engine PRIVATE -Wall -Wextra)
target_link_libraries(engine PRIVATE "${LIBRARIES}/lib/liblibraries.a" embind)
# Above -O1, the linker needs a later Binaryen than conda-forge's Emscripten has.
target_link_options(engine PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=2MB -sENVIRONMENT=worker -sMODULARIZE -sEXPORTED_RUNTIME_METHODS=FS
  -sINCOMING_MODULE_JS_API=wasmBinary)

file(STRINGS "${root}/CMakeLists.txt" version REGEX "^project\\(")
string(REGEX MATCH "[0-9]+\\.[0-9.]+" version "${version}")
file(GLOB page CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT chaoscrypt.html DEPENDS engine assemble.py ${page}
  COMMAND "$ENV{EMSDK_PYTHON}" -X utf8 "${PROJECT_SOURCE_DIR}/assemble.py" "${PROJECT_BINARY_DIR}" "${LIBRARIES}" "${EMSCRIPTEN_ROOT_PATH}" ${version})
add_custom_target(page ALL DEPENDS chaoscrypt.html)
