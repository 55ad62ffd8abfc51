#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt {

inline constexpr int kFormatVersion = 1;

/// The values are the format's scheme codes.
enum class Scheme : std::uint8_t {
  Sealed = 1,  ///< The chaos stages under ChaCha20-Poly1305.
  Chaos = 2,   ///< The chaos stages and the tags. For study: it promises no secrecy.
};

struct SchemeFacts {
  const char* name;
  bool sealed;  ///< ChaCha20's keystream is applied, which alone gives secrecy.
};

/// None for a code that this release does not know. The only place that tells schemes apart.
inline std::optional<SchemeFacts> findScheme(Scheme scheme) {
  switch (scheme) {
    case Scheme::Sealed:
      return SchemeFacts{"sealed", true};
    case Scheme::Chaos:
      return SchemeFacts{"chaos", false};
  }
  return std::nullopt;
}

/// Throws BadArgument for an unknown scheme, which must never pass for either.
inline SchemeFacts factsOf(Scheme scheme) {
  if (const std::optional<SchemeFacts> facts = findScheme(scheme)) return *facts;
  throw Error(ErrorCode::BadArgument, "the scheme is unknown.");
}

/// Named data that travels encrypted beside the pixels. docs/format.md lists the names in use.
using Attachments = std::map<std::string, Bytes>;

/// What a detached cipher image needs, besides the key, to be opened. Nothing in it is secret.
struct Envelope {
  Bytes header;
  Bytes tags;        ///< One for each band.
  Bytes attachment;  ///< Encrypted and padded.

  Bytes serialize() const;
  static Envelope parse(ByteSpan bytes);
};

}  // namespace chaoscrypt
