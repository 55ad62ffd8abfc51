#include "frames.hpp"

#include <algorithm>
#include <cstring>

#include "chaoscrypt/chaos/lanes.hpp"

namespace chaoscrypt::bench {
namespace {

constexpr std::size_t kLeastBytes = std::size_t{256} << 20;
constexpr int kRowBytes = 1 << 16;

ImageInfo rowsFor(std::size_t bytes) {
  return {kRowBytes, static_cast<int>((bytes + kRowBytes - 1) / kRowBytes), {}};
}

}  // namespace

std::string Work::name() const {
  return cv::format("%dx%d %s%s", size.width, size.height, cv::typeToString(type).substr(3).c_str(),
                    margin > 0 ? " view" : "");
}

Frames::Frames(std::size_t largestSpan) : bytes_(std::max(kLeastBytes, 2 * largestSpan)) {
  for (Image& pool : host_) {
    pool = Image(rowsFor(bytes_));
    auto* const words = reinterpret_cast<std::uint32_t*>(pool.view().data);
    const std::size_t count = pool.info().pixels() / 4;
#pragma omp parallel for
    for (std::size_t i = 0; i < count; ++i) words[i] = chaos::mix(static_cast<std::uint32_t>(i));
  }
}

int Frames::count(const Work& work) const {
  // Frames so small that this many fit a cache cost their set-up, not their bytes.
  return static_cast<int>(std::clamp<std::size_t>(kLeastBytes / work.span(), work.leastFrames, 1024));
}

cv::Mat Frames::host(Pool pool, const Work& work, int frame) {
  return {work.size, work.type, host_.at(pool).view().data + work.start(frame), work.pitch()};
}

cv::cuda::GpuMat Frames::device(Pool pool, const Work& work, int frame) {
  return {work.size, work.type, usedOnDevice(pool, work).data + work.start(frame), work.pitch()};
}

ImageView Frames::usedOnHost(Pool pool, const Work& work) {
  return host_.at(pool).view().rows(0, rowsFor(count(work) * work.span()).height);
}

ImageView Frames::usedOnDevice(Pool pool, const Work& work) {
  if (device_.empty()) {
    for (const Image& image : host_) device_.push_back(cuda::allocateDevice(image.info().pixels()));
    cuda::copyAndWait(host_[Plain].view(), {rowsFor(bytes_), device_[Plain].get(), kRowBytes});
  }
  return {usedOnHost(pool, work).info, device_.at(pool).get(), kRowBytes};
}

void Frames::download(Pool pool, const Work& work) {
  cuda::copyAndWait(usedOnDevice(pool, work), usedOnHost(pool, work));
}

void Frames::clear(Pool pool, const Work& work) {
  const ImageView used = usedOnHost(pool, work);
#pragma omp parallel for
  for (int y = 0; y < used.info.height; ++y) std::memset(used.row(y), 0, kRowBytes);
}

void Frames::clearOnDevice(Pool pool, const Work& work) {
  clear(pool, work);
  cuda::copyAndWait(usedOnHost(pool, work), usedOnDevice(pool, work));
}

bool Frames::isPlain(Pool pool, const Work& work, int frames) {
  const std::uint8_t* const plain = host_[Plain].view().data;
  const std::uint8_t* const other = host_.at(pool).view().data;
  bool same = true;
#pragma omp parallel for collapse(2) reduction(&& : same)
  for (int frame = 0; frame < frames; ++frame) {
    for (int y = 0; y < work.size.height; ++y) {
      const std::size_t row = work.start(frame) + y * work.pitch();
      same = same && std::memcmp(plain + row, other + row, work.rowBytes()) == 0;
    }
  }
  return same;
}

}  // namespace chaoscrypt::bench
