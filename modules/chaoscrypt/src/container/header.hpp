#pragma once

#include <array>
#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"
#include "crypto/primitives.hpp"
#include "keys/slots.hpp"

namespace chaoscrypt {

inline constexpr std::string_view kHeaderMagic = "chaosenv";

using ImageNonce = std::array<std::uint8_t, 16>;

struct Header {
  Scheme scheme = Scheme::Sealed;
  ImageInfo image;
  bool alphaOmitted = false;
  std::uint32_t bands = 0;
  std::uint64_t attachmentBytes = 0;
  ImageNonce nonce{};
  std::vector<Slot> slots;
  ByteSpan regionCode;  ///< Left unparsed until the MAC has verified.
};

/// A header as it is stored: its body, a MAC, and a checksum that tells damage from a wrong key.
struct StoredHeader {
  Header fields;
  ByteSpan body;
  crypto::Digest mac{};
  std::size_t size = 0;
};

Bytes encodeHeaderBody(const Header& header);
Bytes finishHeader(Bytes body, const crypto::Digest& mac);

/// Reads the header at the start of `bytes`, into which the result points.
StoredHeader parseHeader(ByteSpan bytes);
/// Also checks that the envelope's other parts have the sizes that the header gives.
StoredHeader parseHeader(const Envelope& envelope);

/// Throws NewerFormat for a later version, and Damaged for version 0.
void requireKnownVersion(int version);

}  // namespace chaoscrypt
