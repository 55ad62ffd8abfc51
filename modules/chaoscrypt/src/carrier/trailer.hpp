#pragma once

#include <optional>
#include <string_view>

#include "carrier/chunk.hpp"
#include "chaoscrypt/carrier.hpp"

namespace chaoscrypt {

inline constexpr std::string_view kTrailerMagic = "chaosimg";

/// Where the parts of a footer start in its byte stream.
struct FooterMap {
  explicit FooterMap(const Trailer& trailer);

  std::uint64_t rowBytes;
  std::uint64_t chunks;  ///< In each copy, the trailer included.
  std::uint64_t secondCopy;
  std::uint64_t spill;
  std::uint64_t attachment;
  std::uint64_t end;
  std::uint64_t rows;
};

Chunk encodeTrailer(const Trailer& trailer);
/// The version of a whole trailer chunk, or 0 for anything else.
int trailerVersion(const Chunk& chunk);
/// None unless its fields are in range and its parts fit into its rows. The version is the present one.
std::optional<Trailer> decodeTrailer(const Chunk& chunk);

}  // namespace chaoscrypt
