#include <numeric>

#include "chaoscrypt/analysis.hpp"
#include "chaoscrypt/analysis_sensitivity.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt::analysis {
namespace {

double meanOf(const Measure& measure) {
  return std::accumulate(measure.values.begin(), measure.values.end(), 0.0) /
         static_cast<double>(measure.values.size());
}

}  // namespace

KeySensitivity keySensitivity(const KeyedCipher& cipher, const Bytes& key, const std::vector<int>& bits,
                              double alpha) {
  if (key.empty()) throw Error(ErrorCode::BadArgument, "the key is empty.");
  const Image reference = cipher(key);
  const Samples samples(reference.view());
  const auto differenceUnder = [&](const Bytes& other) {
    const Image image = cipher(other);
    return difference(samples, Samples(image.view()), alpha);
  };
  if (meanOf(differenceUnder(key).npcr) != 0) {
    throw Error(ErrorCode::BadArgument,
                "the cipher gave two results under one key, so it would pass whatever the key does. Fix its "
                "nonce for this test.");
  }

  const std::uint64_t count = samples.pixels() * samples.channels();
  KeySensitivity result{bits,
                        {},
                        {},
                        npcrInterval(count, samples.levels(), alpha),
                        uaciInterval(count, samples.levels(), alpha)};
  for (const int bit : bits) {
    Bytes flipped = key;
    flipped.at(bit / 8) ^= 1 << bit % 8;
    const Difference change = differenceUnder(flipped);
    result.npcr.push_back(meanOf(change.npcr));
    result.uaci.push_back(meanOf(change.uaci));
  }
  return result;
}

}  // namespace chaoscrypt::analysis
