#include "scenes.hpp"

#include <utility>

#include "batch_arrays.hpp"

namespace cv::chaoscrypt {

using engine::detect::Scene;
using engine::detect::YuvView;

void Scenes::add(InputArray image) {
  const Source& source = sources_.emplace_back(image, params_.rgb);
  add(source.view(), source.onDevice());
  if (!engine::detect::isPlainEightBit(source.view().info.format)) download(scenes_.back());
}

void Scenes::add(const YuvFrame& frame) {
  const bool onDevice = isOnDevice(frame);
  if (onDevice) engine::cuda::requireDevice();
  const engine::ConstFrameView given = viewOf(frame, false);
  const engine::ImageInfo luma = engine::lumaOf(given.info);
  YuvView view{layoutOf(frame), luma.width, luma.height};
  view.matrix = params_.bt709 ? engine::detect::YuvMatrix::Bt709 : engine::detect::YuvMatrix::Bt601;
  view.fullRange = params_.fullRange;
  view.vFirst = params_.vFirst;
  std::copy_n(given.data, given.planes, view.data);
  std::copy_n(given.stride, given.planes, view.stride);
  if (given.planes == 1) {
    engine::ConstImageView chroma = given.plane(0).rows(luma.height, luma.height / 2);
    if (view.layout == engine::Yuv::I420) {
      // Two rows of a plane lie side by side, so they are evenly spaced only where there are no gaps.
      if (chroma.stride != luma.rowBytes()) chroma = copied(chroma, onDevice, onDevice);
      chroma.stride /= 2;
      view.data[2] = chroma.row(luma.height / 2);
      view.stride[2] = chroma.stride;
    }
    view.data[1] = chroma.data;
    view.stride[1] = chroma.stride;
  }
  add(view, onDevice);
}

void Scenes::add(Scene scene, bool onDevice) {
  scene.onDevice = onDevice;
  scene.stream = stream_;
  scenes_.push_back(std::move(scene));
}

Size Scenes::sizeOf(std::size_t scene) const {
  const engine::ImageInfo info = scenes_[scene].info();
  return {info.width, info.height};
}

std::vector<std::vector<engine::detect::Box>> Scenes::searchWith(
    const engine::detect::Finder& finder, const engine::detect::FindSettings& settings) {
  try {
    return finder.findInEach(scenes_, settings);
  } catch (const engine::Error& error) {
    if (error.code() != engine::ErrorCode::NoGpu) throw;
  }
  for (Scene& scene : scenes_) download(scene);
  return finder.findInEach(scenes_, settings);
}

engine::ConstImageView Scenes::copied(engine::ConstImageView from, bool fromDevice, bool toDevice) {
  if (!fromDevice) return hostCopies_.emplace_back(engine::Image::copyOf(from)).view();
  if (!toDevice) {
    const engine::ImageView to = hostCopies_.emplace_back(from.info).view();
    engine::cuda::copyAndWait(from, to, stream_);
    return to;
  }
  const std::size_t rowBytes = from.info.rowBytes();
  deviceCopies_.push_back(engine::cuda::allocateDevice(rowBytes * from.info.height));
  const engine::ImageView to{from.info, deviceCopies_.back().get(), rowBytes};
  engine::cuda::copyAsync(from, to, stream_);
  return to;
}

void Scenes::download(Scene& scene) {
  if (!std::exchange(scene.onDevice, false)) return;
  auto* const frame = std::get_if<YuvView>(&scene.pixels);
  if (!frame) scene.pixels = copied(std::get<engine::ConstImageView>(scene.pixels), true, false);
  for (int i = 0; frame && i < planeCount(*frame); ++i) {
    const engine::ConstImageView plane = copied(planeOf(*frame, i), true, false);
    frame->data[i] = plane.data;
    frame->stride[i] = plane.stride;
  }
}

}  // namespace cv::chaoscrypt
