#include "detect/scene.hpp"

#include <cstring>

#include "chaoscrypt/error.hpp"
#include "detect/yuv_steps.hpp"

namespace chaoscrypt::detect {
namespace {

/// The samples of a row side by side, which they may be already.
const std::uint8_t* rowOf(const YuvSamples& samples, int y, std::vector<std::uint8_t>& room) {
  const std::uint8_t* const from = samples.row(y);
  if (samples.step == 1) return from;
  std::uint8_t* const to = room.data();
  for (std::size_t i = 0, count = room.size(), step = samples.step; i < count; ++i) to[i] = from[i * step];
  return to;
}

/// Each loop is simple enough to become vectors.
Image bgrOf(const YuvView& frame, const ImageInfo& info) {
  const YuvToBgr steps(frame);
  const std::size_t width = frame.width;
  const std::size_t pairs = (width + 1) / 2;
  std::vector<std::uint8_t> rooms[] = {std::vector<std::uint8_t>(width), std::vector<std::uint8_t>(pairs),
                                       std::vector<std::uint8_t>(pairs)};
  std::vector<std::int16_t> chromaTerms(6 * pairs);
  std::vector<std::uint8_t> padded(4 * width);
  std::int16_t* const terms = chromaTerms.data();
  std::uint8_t* const pixels = padded.data();
  Image result(info);
  for (int y = 0; y < frame.height; ++y) {
    if (y % 2 == 0) {
      const std::uint8_t* const u = rowOf(samplesOf(frame, 1), y / 2, rooms[1]);
      const std::uint8_t* const v = rowOf(samplesOf(frame, 2), y / 2, rooms[2]);
      for (int c = 0; c < 3; ++c) {
        std::int16_t* const to = terms + 2 * pairs * c;
        for (std::size_t x = 0; x < pairs; ++x) to[2 * x] = to[2 * x + 1] = steps.chromaTerm(c, u[x], v[x]);
      }
    }
    const std::uint8_t* const luma = rowOf(samplesOf(frame, 0), y, rooms[0]);
    for (std::size_t x = 0; x < width; ++x) {
      const std::int16_t term = steps.lumaTerm(luma[x]);
      for (std::size_t c = 0; c < 4; ++c)
        pixels[4 * x + c] = c < 3 ? YuvToBgr::colourOf(term, terms[2 * pairs * c + x]) : 0;
    }
    std::uint8_t* const to = result.view().row(y);
    for (std::size_t x = 0; x + 1 < width; ++x) std::memcpy(to + 3 * x, pixels + 4 * x, 4);
    std::memcpy(to + 3 * (width - 1), pixels + 4 * (width - 1), 3);
  }
  return result;
}

}  // namespace

void validate(const Scene& scene) {
  scene.info().validate();
  if (const auto* const frame = std::get_if<YuvView>(&scene.pixels)) {
    for (int i = 0; i < planeCount(*frame); ++i) chaoscrypt::validate(planeOf(*frame, i));
    return;
  }
  chaoscrypt::validate(std::get<ConstImageView>(scene.pixels));
  if (scene.onDevice && !isPlainEightBit(scene.info().format)) {
    throw Error(ErrorCode::BadArgument,
                "a picture on the GPU must be 8-bit gray or colour, not " + scene.info().format.name() + ".");
  }
}

ConstImageView pictureOf(const Scene& scene, Image& converted) {
  validate(scene);
  if (scene.onDevice) throw Error(ErrorCode::BadArgument, "this finder needs the pixels on the host.");
  const auto* const frame = std::get_if<YuvView>(&scene.pixels);
  if (!frame) return std::get<ConstImageView>(scene.pixels);
  converted = bgrOf(*frame, scene.info());
  return converted.view();
}

}  // namespace chaoscrypt::detect
