#include "imageio/png/inflater.hpp"

#include <libdeflate.h>

#include <cstring>
#include <memory>

#include "imageio/big_endian.hpp"

namespace chaoscrypt::imageio {
namespace {

/// A pixel has at most 8 bytes. All are worked on at once, so each buffer has that many to spare.
constexpr std::size_t kLanes = 8;
using Lanes = std::int16_t __attribute__((vector_size(2 * kLanes)));
using ByteLanes = std::uint8_t __attribute__((vector_size(kLanes)));

Lanes load(const std::uint8_t* bytes) {
  ByteLanes narrow;
  std::memcpy(&narrow, bytes, sizeof narrow);
  return __builtin_convertvector(narrow, Lanes);
}

Lanes magnitude(Lanes value) {
  const Lanes negated = -value;
  return value > negated ? value : negated;
}

Lanes paeth(Lanes left, Lanes above, Lanes corner) {
  const Lanes toLeft = magnitude(above - corner);
  const Lanes toAbove = magnitude(left - corner);
  const Lanes toCorner = magnitude(left + (above - corner - corner));
  const Lanes nearer = toAbove < toCorner ? toAbove : toCorner;
  return toLeft > nearer ? (toAbove > toCorner ? corner : above) : left;
}

struct RowFilter {
  std::size_t rowBytes;
  std::size_t pixelBytes;

  /// False for an unknown filter type.
  bool undo(const std::uint8_t* stored, const std::uint8_t* above, std::uint8_t* row) const {
    const std::uint8_t* const deltas = stored + 1;
    switch (stored[0]) {
      case 0:
        std::memcpy(row, deltas, rowBytes);
        return true;
      case 1:
        addPrediction(deltas, above, row, [](Lanes left, Lanes, Lanes) { return left; });
        return true;
      case 2:
        for (std::size_t i = 0, end = rowBytes; i < end; ++i) row[i] = deltas[i] + above[i];
        return true;
      case 3:
        addPrediction(deltas, above, row, [](Lanes left, Lanes up, Lanes) { return (left + up) >> 1; });
        return true;
      case 4:
        addPrediction(deltas, above, row,
                      [](Lanes left, Lanes up, Lanes corner) { return paeth(left, up, corner); });
        return true;
      default:
        return false;
    }
  }

  template <class Predict>
  void addPrediction(const std::uint8_t* deltas, const std::uint8_t* above, std::uint8_t* row,
                     Predict predict) const {
    Lanes left{};
    Lanes corner{};
    for (std::size_t i = 0, end = rowBytes, step = pixelBytes; i < end; i += step) {
      const Lanes up = load(above + i);
      left = (load(deltas + i) + predict(left, up, corner)) & 0xff;
      corner = up;
      const auto narrow = __builtin_convertvector(left, ByteLanes);
      std::memcpy(row + i, &narrow, sizeof narrow);
    }
  }
};

/// Memory that is not cleared, in the huge pages that an Image gets.
Image buffer(std::uint64_t bytes) {
  constexpr int kRow = 4096;
  return Image({kRow, static_cast<int>((bytes + kLanes) / kRow + 1), {}});
}

bool inflateAll(const InputFile& file, const PngLayout& layout, std::uint8_t* rows, std::uint64_t size) {
  Image compressed = buffer(layout.pixelDataBytes);
  std::uint8_t* end = compressed.view().data;
  for (const PngChunk& chunk : layout.chunks) {
    if (chunk.type != "IDAT") continue;
    file.read(chunk.offset, end, chunk.size);
    if (!passesCrc(file, chunk, end)) return false;
    end += chunk.size;
  }
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  return inflater && libdeflate_zlib_decompress(inflater.get(), compressed.view().data, layout.pixelDataBytes,
                                                rows, size, nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace

bool inflatePlainPng(const InputFile& file, const PngLayout& layout, const ImageInfo& info,
                     const RowSink& sink) {
  const RowFilter filter{info.rowBytes(), info.format.pixelBytes()};
  const std::uint64_t size = (std::uint64_t{filter.rowBytes} + 1) * info.height;
  // Data that is not compressed streams through libpng as fast.
  if (layout.header.interlaced || layout.header.bits < 8 || layout.header.rowBytes() != filter.rowBytes ||
      layout.pixelDataBytes >= size || size >= std::uint64_t{1} << 35) {
    return false;
  }
  Image stored = buffer(size);
  if (!inflateAll(file, layout, stored.view().data, size)) return false;
  std::memset(stored.view().data + size, 0, kLanes);

  sink.start(info);
  Bytes above(filter.rowBytes + kLanes);
  Bytes row(above.size());
  for (int y = 0; y < info.height; ++y) {
    if (!filter.undo(stored.view().data + y * (filter.rowBytes + 1), above.data(), row.data())) return false;
    std::swap(row, above);
    if (layout.header.bits == 16) copySwapped(above.data(), row.data(), filter.rowBytes);
    sink.row(y, layout.header.bits == 16 ? row.data() : above.data());
  }
  return true;
}

}  // namespace chaoscrypt::imageio
