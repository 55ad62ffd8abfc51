#pragma once

#include "chaoscrypt/cuda/cipher_calls.hpp"
#include "guard.hpp"
#include "opencv2/core.hpp"
#include "opencv2/core/cuda.hpp"

/// OpenCV's arrays as the engine's views. It calls no GpuMat function that an OpenCV without CUDA lacks,
/// short of allocating.
namespace cv::chaoscrypt {

engine::ImageView viewOf(const Mat& image, bool rgb);
engine::ImageView viewOf(const cuda::GpuMat& image, bool rgb);
cuda::GpuMat& gpuMatIn(InputArray array);
/// A null allocator is the default one.
cuda::GpuMat allocateGpuMat(const engine::ImageInfo& info, cuda::GpuMat::Allocator* allocator);

/// An input, kept alive for as long as this is, even if the output is the same array.
class Source {
 public:
  Source(InputArray array, bool rgb);

  engine::ConstImageView view() const { return view_; }
  bool onDevice() const { return onDevice_; }
  engine::Placed placed() const {
    return {view_, {onDevice_ ? &engine::cuda::sharedCalls() : nullptr, onDevice_}};
  }
  engine::ConstImageView onHost() { return placed().onHost(download_); }

 private:
  UMat umat_;  // Must outlive the Mat that maps it.
  Mat mat_;
  cuda::GpuMat gpuMat_;
  engine::Image download_;
  engine::ConstImageView view_;
  bool onDevice_;
};

/// An output. If it already has the result's size and type its memory is used; otherwise it changes only on
/// commit().
class Target {
 public:
  Target(OutputArray array, bool onDevice);

  engine::ImageView allocate(const engine::ImageInfo& info);
  engine::ImageAllocator allocator() {
    return [this](const engine::ImageInfo& info) { return allocate(info); };
  }
  void commit();

 private:
  _OutputArray array_;
  bool onDevice_;
  bool fresh_ = false;
  Mat mat_;
  cuda::GpuMat gpuMat_;
};

}  // namespace cv::chaoscrypt
