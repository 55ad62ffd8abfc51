# What all code in the page is compiled with. The engine's exceptions pass through the codecs, and libpng calls longjmp.
add_compile_options(-O2 -msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
add_compile_definitions(NDEBUG)
