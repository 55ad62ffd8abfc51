#pragma once

#include <functional>
#include <vector>

#include "chaoscrypt/analysis_intervals.hpp"
#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/image.hpp"

namespace chaoscrypt::analysis {

/// Entry i compares the cipher image under the key with the one under the key with `bits[i]` flipped. All
/// channels are taken together.
struct KeySensitivity {
  std::vector<int> bits;
  std::vector<double> npcr;
  std::vector<double> uaci;
  Interval npcrInterval;
  Interval uaciInterval;
};

/// Encrypts one picture under the given key, always alike.
using KeyedCipher = std::function<Image(const Bytes& key)>;

/// Bit 0 is the lowest of the key's first byte. A cipher that draws a nonce would pass whatever it does with
/// its key, and is refused.
KeySensitivity keySensitivity(const KeyedCipher& cipher, const Bytes& key, const std::vector<int>& bits,
                              double alpha = kDefaultAlpha);

}  // namespace chaoscrypt::analysis
