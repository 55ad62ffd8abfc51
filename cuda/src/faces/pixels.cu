#include "faces/pixels.hpp"

#include "detect/yuv_steps.hpp"
#include "faces/parts.cuh"

namespace chaoscrypt::cuda::faces {
namespace {

constexpr int kQuartersPerStep = 4;
/// A block takes a patch, and each of its warps every so many rows of it.
constexpr std::uint32_t kWarpsPerPatch = 4;
static_assert(kPatch == kWarp);

constexpr Pixel pixelOf(std::uint32_t blue, std::uint32_t green, std::uint32_t red) {
  return blue | green << kColourBits | red << 2 * kColourBits;
}

Geometry forPatches(std::uint32_t count) {
  return {{count, 1}, {kWarp, kWarpsPerPatch}};
}

/// Gives this thread's pixels of a patch the value of `make(x, y)`. All loads come before the first store.
template <class Make>
__device__ void fillPatch(const Level& to, std::uint32_t patch, Make make) {
  constexpr int kRows = kPatch / kWarpsPerPatch;
  const std::uint32_t across = patchesAlong(to.width);
  const int x = static_cast<int>(patch % across * kPatch + threadIdx.x);
  const int top = static_cast<int>(patch / across * kPatch + threadIdx.y * kRows);
  if (x >= to.width) return;
  Pixel column[kRows];
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < kRows; ++i) column[i] = make(x, min(top + i, to.height - 1));
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < kRows; ++i) {
    if (top + i < to.height) to.pixels[std::int64_t{top + i} * to.width + x] = column[i];
  }
}

__device__ Pixel pixelAt(const Level& level, int x, int y) {
  return level
      .pixels[std::int64_t{min(max(y, 0), level.height - 1)} * level.width + min(max(x, 0), level.width - 1)];
}

/// A pixel's bytes, and which of them hold its colours.
struct Channels {
  int count;
  int blue;
  int green;
  int red;
};

__global__ void convertKernel(const std::uint8_t* bytes, std::size_t stride, Channels channels, Level to) {
  fillPatch(to, blockIdx.x, [&](int x, int y) {
    const std::uint8_t* const pixel = bytes + y * stride + static_cast<std::size_t>(x) * channels.count;
    return pixelOf(pixel[channels.blue], pixel[channels.green], pixel[channels.red]) * kQuartersPerStep;
  });
}

__device__ std::uint8_t sampleAt(const detect::YuvSamples& samples, int x, int y) {
  return samples.row(y)[static_cast<std::size_t>(x) * samples.step];
}

__global__ void convertYuvKernel(detect::YuvSamples luma, detect::YuvSamples blue, detect::YuvSamples red,
                                 detect::YuvToBgr steps, Level to) {
  fillPatch(to, blockIdx.x, [&](int x, int y) {
    const std::int16_t term = steps.lumaTerm(sampleAt(luma, x, y));
    const std::uint8_t u = sampleAt(blue, x / 2, y / 2);
    const std::uint8_t v = sampleAt(red, x / 2, y / 2);
    const auto colour = [&](int c) { return detect::YuvToBgr::colourOf(term, steps.chromaTerm(c, u, v)); };
    return pixelOf(colour(0), colour(1), colour(2)) * kQuartersPerStep;
  });
}

/// A level has whole steps, so the sum of four colours in steps is their mean in quarters.
__global__ void halveKernel(Level from, Level to) {
  fillPatch(to, blockIdx.x, [&](int x, int y) {
    Pixel mean = pixelOf(2, 2, 2);
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 4; ++i) mean += pixelAt(from, 2 * x + i % 2, 2 * y + i / 2) / kQuartersPerStep;
    return mean & ~pixelOf(3, 3, 3);
  });
}

__device__ Pixel sample(const Level& level, const detect::View& view, detect::Point at) {
  const auto width = static_cast<float>(level.width);
  if (view.wraps && at.x >= width) at.x -= width;
  if (!(at.x >= 0 && at.x < width && at.y >= 0 && at.y < static_cast<float>(level.height))) return 0;
  const float left = floorf(at.x - 0.5F);
  const float top = floorf(at.y - 0.5F);
  const float across = at.x - 0.5F - left;
  const float down = at.y - 0.5F - top;
  float colours[3] = {};
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 4; ++i) {
    const Pixel corner = pixelAt(level, static_cast<int>(left) + i % 2, static_cast<int>(top) + i / 2);
    const float weight = (i % 2 == 0 ? 1 - across : across) * (i / 2 == 0 ? 1 - down : down);
    CHAOSCRYPT_UNROLL
    for (int c = 0; c < 3; ++c)
      colours[c] += weight * static_cast<float>(corner >> c * kColourBits & kColourMask);
  }
  if (view.gamma != 1) {
    constexpr float kWhite = 255 * kQuartersPerStep;
    for (float& colour : colours) colour = kWhite * __powf(colour / kWhite, view.gamma);
  }
  return pixelOf(__float2uint_rn(colours[0]), __float2uint_rn(colours[1]), __float2uint_rn(colours[2]));
}

__global__ void drawKernel(Parts patches) {
  const std::uint32_t index = tileOf(patches, blockIdx.x);
  const Tile tile = patches.tiles[index];
  fillPatch({tile.pixels, tile.shownWidth, tile.shownHeight}, blockIdx.x - patches.firsts[index],
            [&](int x, int y) {
              return sample(tile.level, tile.view,
                            tile.view.toLevel(static_cast<float>(tile.place.x + x) + 0.5F,
                                              static_cast<float>(tile.place.y + y) + 0.5F));
            });
}

Geometry forLevel(const Level& level) {
  return forPatches(patchesAlong(level.width) * patchesAlong(level.height));
}

}  // namespace

void queueConversion(ConstImageView rows, Pixel* to, Stream stream) {
  const Level level{to, rows.info.width, rows.info.height};
  const PixelFormat format = rows.info.format;
  const int green = format.colours() > 1 ? 1 : 0;
  const int blue = format.isBgr() ? 0 : 2 * green;
  launch(convertKernel, forLevel(level), stream, rows.data, rows.stride,
         Channels{static_cast<int>(format.channels()), blue, green, 2 * green - blue}, level);
}

void queueConversion(const detect::YuvView& frame, Pixel* to, Stream stream) {
  const Level level{to, frame.width, frame.height};
  launch(convertYuvKernel, forLevel(level), stream, samplesOf(frame, 0), samplesOf(frame, 1),
         samplesOf(frame, 2), detect::YuvToBgr(frame), level);
}

void queueHalving(const Level& from, const Level& to, Stream stream) {
  launch(halveKernel, forLevel(to), stream, from, to);
}

void queueDrawing(const Parts& patches, Stream stream) {
  if (patches.count > 0) launch(drawKernel, forPatches(patches.count), stream, patches);
}

}  // namespace chaoscrypt::cuda::faces
