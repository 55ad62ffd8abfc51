#pragma once

#include <cstdint>
#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/chaos/keystream.hpp"
#include "chaoscrypt/image.hpp"
#include "chaoscrypt/plane.hpp"

/// The chaos stages by themselves, for study. With no nonce, key derivation or tag, they keep nothing secret.
namespace chaoscrypt::analysis {

/// Flags. The stages run in this order.
enum Stage { kHenon = 1, kLogistic = 2, kLorenz = 4, kAllStages = 7 };

/// The words that seed the maps.
struct StageKey {
  static constexpr int kBytes = 36;

  PermutationKey permutation{};
  chaos::KeystreamKey keystream{};

  static StageKey fromSeed(std::uint32_t seed);
  static StageKey fromBytes(ByteSpan bytes);
  Bytes toBytes() const;
  /// Bit 0 is the lowest of the first byte.
  StageKey withBitFlipped(int bit) const;
};

/// The bits of a StageKey on which these stages depend.
std::vector<int> keyBitsOf(int stages);

/// `to` has the info of `from`, and may share its memory. All three stages give the pixels of scheme `chaos`,
/// where a row is at most kMaxRowBytes long.
void applyStages(ConstImageView from, ImageView to, const StageKey& key, int stages);
void invertStages(ConstImageView from, ImageView to, const StageKey& key, int stages);

}  // namespace chaoscrypt::analysis
