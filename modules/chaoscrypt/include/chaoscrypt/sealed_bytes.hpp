// Any bytes through the cipher, with their length padded. The veiled forms are made of this.
#pragma once

#include "chaoscrypt/cipher.hpp"

namespace chaoscrypt {

/// An envelope, then the cipher bytes. The options' region, form and footer play no part. A form puts its own
/// name in front of the context, so that its bytes open as nothing else.
Bytes sealBytes(const Sealer& sealer, ByteSpan plain, const EncryptOptions& options = {});

/// The bytes from `first` to `end - 1`.
struct ByteRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

struct OpenedBytes {
  Bytes plain;
  Attachments attachments;
  bool damaged = false;         ///< Salvage met damage.
  std::vector<ByteRange> lost;  ///< What did not verify, which can then still be nothing.
};

OpenedBytes openBytes(const Opener& opener, ByteSpan sealed, const DecryptOptions& options = {});

Envelope envelopeOfBytes(ByteSpan sealed);

/// Its image is that of the padded bytes, which are one pixel each.
Inspection inspectBytes(ByteSpan sealed);

}  // namespace chaoscrypt
