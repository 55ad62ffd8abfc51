#include "arrays.hpp"

#include <array>
#include <utility>

#include "chaoscrypt/cuda/device.hpp"

namespace cv::chaoscrypt {
namespace {

using engine::Layout;
using engine::Sample;

constexpr std::pair<int, Sample> kDepths[] = {
    {CV_8U, Sample::U8},   {CV_8S, Sample::S8},   {CV_16U, Sample::U16}, {CV_16S, Sample::S16},
    {CV_32S, Sample::S32}, {CV_16F, Sample::F16}, {CV_32F, Sample::F32}, {CV_64F, Sample::F64},
#if CV_VERSION_MAJOR >= 5
    {CV_32U, Sample::U32}, {CV_64U, Sample::U64}, {CV_64S, Sample::S64}, {CV_16BF, Sample::BF16},
#endif
};

engine::PixelFormat formatOf(int type, bool rgb) {
  constexpr std::array<Layout, 4> kLayouts{Layout::Gray, Layout::GrayAlpha, Layout::Bgr, Layout::Bgra};
  if (CV_MAT_CN(type) > 4)
    refuseArgument(format("the image has %d channels; it may have 1 to 4.", CV_MAT_CN(type)));
  for (const auto& [depth, sample] : kDepths) {
    if (depth == CV_MAT_DEPTH(type))
      return engine::PixelFormat{sample, kLayouts.at(CV_MAT_CN(type) - 1)}.withBlueFirst(!rgb);
  }
  refuseArgument("the image's depth is not a number type. Convert it to CV_8U.");
}

int typeOf(engine::PixelFormat pixel) {
  for (const auto& [depth, sample] : kDepths) {
    if (sample == pixel.sample) return CV_MAKETYPE(depth, static_cast<int>(pixel.channels()));
  }
  refuseArgument("this OpenCV has no type for pixels of " + pixel.name() + ".");
}

}  // namespace

cuda::GpuMat& gpuMatIn(InputArray array) {
  return *static_cast<cuda::GpuMat*>(array.getObj());
}

cuda::GpuMat allocateGpuMat(const engine::ImageInfo& info, cuda::GpuMat::Allocator* allocator) {
  try {
    return {info.height, info.width, typeOf(info.format),
            allocator != nullptr ? allocator : cuda::GpuMat::defaultAllocator()};
  } catch (const Exception& error) {
    if (error.code != Error::GpuNotSupported) throw;
    refuseArgument(
        "this OpenCV has no CUDA, so it cannot allocate a GpuMat. Pass one that wraps device memory for " +
        info.name() + ".");
  }
}

engine::ImageView viewOf(const Mat& image, bool rgb) {
  if (image.dims > 2) refuseArgument(format("the image has %d dimensions; it must have 2.", image.dims));
  if (image.empty())
    refuseArgument("the image is empty. If it came from imread, the file could not be read.");
  return {{image.cols, image.rows, formatOf(image.type(), rgb)}, image.data, image.step[0]};
}

engine::ImageView viewOf(const cuda::GpuMat& image, bool rgb) {
  if (image.empty()) refuseArgument("the image is empty.");
  return {{image.cols, image.rows, formatOf(image.type(), rgb)}, image.data, image.step};
}

Source::Source(InputArray array, bool rgb) : onDevice_(array.isGpuMat()) {
  if (onDevice_) {
    engine::cuda::requireDevice();
    gpuMat_ = gpuMatIn(array);
    view_ = viewOf(gpuMat_, rgb);
  } else {
    if (array.isMatVector() || array.isUMatVector() || array.isGpuMatVector())
      refuseArgument("give one image, not a list.");
    if (array.isUMat()) umat_ = array.getUMat();
    mat_ = array.getMat();
    view_ = viewOf(mat_, rgb);
  }
  engine::validate(view_);
}

Target::Target(OutputArray array, bool onDevice) : array_(array), onDevice_(onDevice) {
  if (!array.needed()) refuseArgument("there is no array for the result.");
  if (array.isGpuMat() != onDevice)
    refuseArgument("the image and its result must both be GpuMats, or neither.");
}

engine::ImageView Target::allocate(const engine::ImageInfo& info) {
  const int type = typeOf(info.format);
  const Size size(info.width, info.height);
  fresh_ = array_.empty() || array_.dims() > 2 || array_.size() != size || array_.type() != type;
  if (fresh_ && (array_.fixedSize() || (array_.fixedType() && array_.type() != type))) {
    refuseArgument("the result is " + info.name() +
                   ", and the array for it has another, fixed, size or type.");
  }
  if (onDevice_) {
    gpuMat_ = fresh_ ? allocateGpuMat(info, gpuMatIn(array_).allocator) : gpuMatIn(array_);
    return {info, gpuMat_.data, gpuMat_.step};
  }
  if (fresh_) {
    // Python's arrays come with an allocator of their own.
    if (array_.isMat()) mat_.allocator = array_.getMatRef().allocator;
    mat_.create(size, type);
  } else {
    mat_ = array_.getMat();
  }
  return {info, mat_.data, mat_.step[0]};
}

void Target::commit() {
  if (!fresh_) return;
  if (onDevice_) {
    gpuMatIn(array_) = gpuMat_;
  } else if (array_.isMat()) {
    array_.getMatRef() = mat_;
  } else if (array_.isUMat()) {
    UMat result;
    mat_.copyTo(result);
    array_.getUMatRef() = result;
  } else {
    mat_.copyTo(array_);
  }
}

}  // namespace cv::chaoscrypt
