#include "chaoscrypt/sample_value.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace chaoscrypt {
namespace {

template <class Number>
double numberAt(const std::uint8_t* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

template <int kMantissaBits>
double shortFloatAt(const std::uint8_t* bytes) {
  constexpr int kOne = 1 << kMantissaBits;
  constexpr int kBias = (1 << (14 - kMantissaBits)) - 1;
  const int magnitude = (bytes[1] & 0x7f) << 8 | bytes[0];
  const int exponent = magnitude / kOne;
  const double value =
      std::ldexp(magnitude % kOne + (exponent > 0 ? kOne : 0), std::max(exponent, 1) - kBias - kMantissaBits);
  return bytes[1] >= 0x80 ? -value : value;
}

}  // namespace

SampleReader readerFor(Sample sample) {
  // In the order of Sample.
  constexpr SampleReader kReaders[] = {
      numberAt<std::uint8_t>,  numberAt<std::int8_t>,  numberAt<std::uint16_t>, numberAt<std::int16_t>,
      numberAt<std::uint32_t>, numberAt<std::int32_t>, numberAt<std::uint64_t>, numberAt<std::int64_t>,
      shortFloatAt<10>,        shortFloatAt<7>,        numberAt<float>,         numberAt<double>};
  return kReaders[static_cast<std::size_t>(sample) - 1];
}

double fullScaleValue(PixelFormat format) {
  const std::uint64_t bits = format.fullScale();
  return readerFor(format.sample)(reinterpret_cast<const std::uint8_t*>(&bits));
}

}  // namespace chaoscrypt
