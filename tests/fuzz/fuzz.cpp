// libFuzzer's entry. CHAOSCRYPT_FUZZ_TARGET names the target; scripts/fuzz sets it.
#include <cstdlib>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("CHAOSCRYPT_FUZZ_TARGET");
  static const auto target = chaoscrypt::test::fuzzTargets().at(name != nullptr ? name : "");
  target({data, size});
  return 0;
}
