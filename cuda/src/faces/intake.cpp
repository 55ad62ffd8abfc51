#include "faces/intake.hpp"

#include <cstring>

#include "faces/pixels.hpp"

namespace chaoscrypt::cuda::faces {
namespace {

cudaPointerAttributes placeOf(const void* address) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address), "looking up an address");
  return attributes;
}

bool isResident(const void* address) {
  const cudaPointerAttributes place = placeOf(address);
  return place.type == cudaMemoryTypeDevice && place.device == currentDevice();
}

}  // namespace

void Intake::queue(const detect::Scene& scene, Pixel* to) {
  const ImageInfo info = scene.info();
  const auto* const picture = std::get_if<ConstImageView>(&scene.pixels);
  const auto* const frame = std::get_if<detect::YuvView>(&scene.pixels);
  if (picture && isResident(picture->data)) return queueConversion(*picture, to, stream_);
  if (frame && std::all_of(frame->data, frame->data + planeCount(*frame), isResident))
    return queueConversion(*frame, to, stream_);

  // An even number, so that each band starts with a row of chroma.
  const auto most =
      static_cast<int>(2 * std::min<std::size_t>(bandBytes_ / leastBandBytes(info.width), info.height));
  for (int y = 0; y < info.height; y += most) {
    const int rows = std::min(most, info.height - y);
    Pixel* const pixels = to + std::ptrdiff_t{y} * info.width;
    std::uint8_t* next = band_;
    if (picture) {
      queueConversion(uploaded(picture->rows(y, rows), next), pixels, stream_);
      continue;
    }
    detect::YuvView band = *frame;
    band.height = rows;
    for (int i = 0; i < planeCount(band); ++i) {
      band.data[i] += (i == 0 ? y : y / 2) * band.stride[i];
      const ConstImageView copy = uploaded(planeOf(band, i), next);
      band.data[i] = copy.data;
      band.stride[i] = copy.stride;
    }
    queueConversion(band, pixels, stream_);
  }
}

ConstImageView Intake::uploaded(ConstImageView rows, std::uint8_t*& next) {
  const ImageView copy{rows.info, next, rows.info.rowBytes()};
  next += copy.stride * rows.info.height;
  if (placeOf(rows.data).type == cudaMemoryTypeUnregistered && copy.stride <= kStageBytes) {
    copyThroughStages(rows, copy);
  } else {
    copyAsync(rows, copy, stream_);
  }
  return copy;
}

/// The driver copies ordinary memory for one thread at a time. Here each thread fills one page-locked stage
/// while the other is sent.
void Intake::copyThroughStages(ConstImageView from, ImageView to) {
  const auto most = static_cast<int>(kStageBytes / to.stride);
  for (int y = 0; y < from.info.height; y += most, turn_ ^= 1) {
    const ImageView rows = to.rows(y, std::min(most, from.info.height - y));
    const ImageView stage{rows.info, pinned_ + turn_ * kStageBytes, to.stride};
    sent_[turn_].wait();
    for (int i = 0; i < rows.info.height; ++i) std::memcpy(stage.row(i), from.row(y + i), to.stride);
    copyAsync(stage, rows, stream_);
    sent_[turn_].record(stream_);
  }
}

}  // namespace chaoscrypt::cuda::faces
