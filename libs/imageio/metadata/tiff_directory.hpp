// The directories of TIFF, which EXIF uses too.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "files/input_file.hpp"

/// The tagged directories of TIFF, which EXIF and JPEG's list of further pictures also use.
namespace chaoscrypt::imageio {

enum class TiffType : std::uint16_t {
  Byte = 1,
  Ascii = 2,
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
  /// All of them. A Rational gives two.
  std::vector<std::uint64_t> numbers() const;
  /// Of values, as the directory counts them.
  std::uint32_t count() const;
};

using TiffFields = std::map<std::uint16_t, TiffField>;

struct TiffDirectory {
  TiffFields fields;
  TiffFields exif;
  TiffFields gps;
  TiffFields next;                ///< The second directory, in which EXIF has its thumbnail.
  std::uint64_t nextPointer = 0;  ///< Where the first one points to it.
  bool bigEndian = false;         ///< Of what it was read from.
};

/// The first directory of TIFF or BigTIFF data. A field that is malformed, or past a bound on their total
/// size, is left out.
TiffDirectory readTiffDirectory(const InputFile& file);
TiffDirectory readTiffDirectory(ByteSpan data);

/// One directory as it must stand at `offset`, which is even, in a little-endian TIFF or BigTIFF file.
Bytes encodeTiffFields(const TiffFields& fields, std::uint64_t offset, bool big);
/// With a header of its own, as an EXIF block has.
Bytes encodeTiffBlock(const TiffDirectory& directory);

}  // namespace chaoscrypt::imageio
