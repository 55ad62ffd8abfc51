#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "chaoscrypt/bytes.hpp"

/// The tagged directories of TIFF, which EXIF and JPEG's list of further pictures also use.
namespace chaoscrypt::cli {

enum class TiffType : std::uint16_t {
  Byte = 1,
  Short = 3,
  Long = 4,
  Rational = 5,
  Undefined = 7,
  Long8 = 16
};

struct TiffField {
  TiffType type = TiffType::Undefined;
  Bytes value;                 ///< Little-endian.
  std::uint64_t position = 0;  ///< Of the value, in what it was read from.

  /// A Rational takes two numbers.
  static TiffField of(TiffType type, const std::vector<std::uint64_t>& numbers);
  /// The first of its integers, or 0.
  std::uint64_t number() const;
};

using TiffFields = std::map<std::uint16_t, TiffField>;

struct TiffDirectory {
  TiffFields fields;
  TiffFields exif;
  TiffFields gps;
  bool bigEndian = false;  ///< Of what it was read from.
};

/// Up to `count` bytes at `offset`.
using ReadAt = std::function<Bytes(std::uint64_t offset, std::uint64_t count)>;

/// The first directory of TIFF or BigTIFF data. A field that is malformed, or past a bound on their total
/// size, is left out.
TiffDirectory readTiffDirectory(const ReadAt& readAt);
TiffDirectory readTiffDirectory(ByteSpan data);

/// Little-endian. It is 8 bytes long, or 16 for BigTIFF.
Bytes encodeTiffHeader(std::uint64_t directoryOffset, bool big);
/// The directory as it must stand at `offset`, which is even.
Bytes encodeTiffDirectory(const TiffDirectory& directory, std::uint64_t offset, bool big);

}  // namespace chaoscrypt::cli
