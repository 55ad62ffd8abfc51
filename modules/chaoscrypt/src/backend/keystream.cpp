// Picks the vector unit that XORs the chaos keystreams into a band.
#include "backend/keystream.hpp"

#include <algorithm>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt {

std::vector<VectorUnit> availableVectorUnits() {
  std::vector<VectorUnit> units;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) units.push_back(VectorUnit::Avx512);
  if (__builtin_cpu_supports("avx2")) units.push_back(VectorUnit::Avx2);
#endif
  units.push_back(VectorUnit::Portable);
  return units;
}

std::string vectorUnitName(VectorUnit unit) {
  if (unit == VectorUnit::Best) unit = availableVectorUnits().front();
  if (unit == VectorUnit::Portable) return "portable";
  return unit == VectorUnit::Avx2 ? "AVX2" : "AVX-512";
}

KeystreamFunction keystreamFunction(VectorUnit unit) {
  static const std::vector<VectorUnit> kUnits = availableVectorUnits();
  if (unit == VectorUnit::Best) unit = kUnits.front();
  if (std::find(kUnits.begin(), kUnits.end(), unit) == kUnits.end()) {
    throw Error(ErrorCode::BadArgument, "this processor has no " + vectorUnitName(unit) + ".");
  }
#ifdef __x86_64__
  if (unit == VectorUnit::Avx512) return xorAvx512;
  if (unit == VectorUnit::Avx2) return xorAvx2;
#endif
  return xorPortable;
}

}  // namespace chaoscrypt
