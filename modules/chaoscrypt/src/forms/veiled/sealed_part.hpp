// The sealed part: a head that anyone can read, then the sealed original.
#pragma once

#include <optional>

#include "chaoscrypt/sealed_bytes.hpp"

namespace chaoscrypt::veiled {

inline constexpr int kVersion = 1;
inline constexpr std::string_view kMagic = "chaosvel";

/// The options' region and the mark go into the head.
Bytes sealPart(const Sealer& sealer, ByteSpan original, const EncryptOptions& options, ByteSpan mark);

/// Flips back one bit of the head or the header, if that makes their checksums hold.
void mendStart(Bytes& part);

/// It points into the bytes that it was read from.
struct SealedPart {
  explicit SealedPart(ByteSpan bytes);
  /// The options with which `sealed` opens.
  DecryptOptions bound(DecryptOptions options) const;
  OpenedBytes open(const Opener& opener, const DecryptOptions& options) const;

  std::optional<Region> region;
  ByteSpan mark;
  ByteSpan head;
  ByteSpan sealed;
};

}  // namespace chaoscrypt::veiled
