// A footer's fixed record, and where it says that the rest lies.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "chaoscrypt/carrier.hpp"

namespace chaoscrypt {

/// A piece of the trailer, header and tags, with a checksum that shows which of its two copies is whole.
struct Chunk {
  static constexpr std::size_t kDataBytes = 60;

  std::array<std::uint8_t, kDataBytes> data{};
  std::uint32_t checksum = 0;

  void close(std::uint32_t index) { checksum = crc(index); }
  bool isWhole(std::uint32_t index) const { return checksum == crc(index); }
  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(this); }

 private:
  std::uint32_t crc(std::uint32_t index) const;
};
static_assert(sizeof(Chunk) == 64);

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

/// The cipher bytes that the plan's covered pixels cannot hold.
std::uint64_t spillBytes(const Plan& plan);
Bytes readSpill(ConstImageView footer, const Trailer& trailer);
/// Adds the footer to a cipher image whose picture is complete.
void finishCarrier(const Plan& plan, const Envelope& envelope, Trailer trailer, ByteSpan spill,
                   ImageView cipher, int threads);

}  // namespace chaoscrypt
