// What reading and showing a JPEG ask of a GPU. The module "cuda" implements it.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/paint.hpp"

struct CUstream_st;

namespace chaoscrypt::imageio {

/// A baseline JPEG of Y, Cb and Cr in one scan. libjpeg has accepted its tables, and its markers are in
/// order.
struct PlainJpeg {
  struct Huffman {
    std::array<std::uint8_t, 17> counts;  ///< Of the codes of each length.
    std::array<std::uint8_t, 256> symbols;
  };
  struct Component {
    std::array<std::uint16_t, 64> steps;  ///< Of quantisation, row by row.
    Huffman dc;
    Huffman ac;
  };

  int width = 0;
  int height = 0;
  int across = 1;  ///< The pixels that share a sample of colour: 1 or 2 each way.
  int down = 1;
  std::array<Component, 3> components{};
  ByteSpan data;  ///< Without stuffing or markers, and shorter than 256 MiB.
  std::uint32_t units = 0;
  std::uint32_t intervalUnits = 0;          ///< From one restart to the next.
  std::vector<std::uint32_t> intervalEnds;  ///< In `data`. No interval is empty.
};

/// 8-bit RGB in a GPU's memory, for one thread at a time. Every call throws GpuFailure if the GPU fails.
class DevicePicture {
 public:
  /// A colour table is RGB of this many pixels each way, with that of a colour at red << 16 | green << 8 |
  /// blue.
  static constexpr int kTableSide = 4096;

  virtual ~DevicePicture() = default;

  /// The pixels are ready for work that is queued on stream().
  virtual ConstImageView view() const = 0;
  virtual CUstream_st* stream() const = 0;

  /// False where countLayers() would give 0.
  virtual bool showsFooter() = 0;
  /// Replaces each colour by a table's. It is made only if none is kept for `profile`, and is empty if the
  /// colours stay.
  virtual void mapColours(const Bytes& profile, const std::function<Image()>& makeTable) = 0;
  virtual void paint(const Region& region, const PaintOptions& options) = 0;

  virtual Image download() = 0;
  /// A baseline JPEG file, with libjpeg's tables for that quality. Empty if the GPU lacks the encoder, or the
  /// memory for it.
  virtual Bytes encode(int quality, bool halvesColour) = 0;
};

/// Any number of threads may use one at a time. It outlives its pictures.
class DeviceCodec {
 public:
  virtual ~DeviceCodec() = default;

  /// As a viewer shows it for this EXIF orientation, and within a few levels of libjpeg's pixels. It waits
  /// until other pictures leave room. Null if it is too large, or if its data departs from the standard, even
  /// in a way that libjpeg forgives.
  virtual std::unique_ptr<DevicePicture> decode(const PlainJpeg& jpeg, int orientation) const = 0;
  /// Frees the memory that it keeps for the next pictures.
  virtual void releaseMemory() const = 0;
};

/// A function of the module "cuda". It throws NoGpu or GpuFailure.
extern "C" [[gnu::visibility("default")]] void chaoscryptOpenCudaJpeg(std::unique_ptr<DeviceCodec>& codec);

}  // namespace chaoscrypt::imageio
