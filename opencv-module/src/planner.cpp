#include "opencv2/chaoscrypt/planner.hpp"

#include "chaoscrypt/cuda/planner.hpp"
#include "guard.hpp"

namespace cv::chaoscrypt {
namespace {

std::uint32_t natural(int value) {
  if (value < 0) refuseArgument("a launch has no negative size, offset or limit.");
  return value;
}

Size sizeOf(engine::cuda::Shape shape) {
  return {saturate_cast<int>(shape.x), saturate_cast<int>(shape.y)};
}

}  // namespace

DeviceLimits::DeviceLimits() {
  const engine::cuda::DeviceLimits usual;
  simdWidth = static_cast<int>(usual.simdWidth);
  maxBlockThreads = static_cast<int>(usual.maxBlockThreads);
  maxGridY = static_cast<int>(usual.maxGridY);
}

LaunchPlan::LaunchPlan() : leadPixels(0) {}

LaunchPlan planLaunch(Size size, int pixelBytes, int offset, const DeviceLimits& limits, Size block) {
  return guard("planLaunch", [&] {
    std::optional<engine::cuda::Shape> shape;
    if (block != Size()) shape = {natural(block.width), natural(block.height)};
    const engine::cuda::Launch launch = engine::cuda::planLaunch(
        {natural(size.width), natural(size.height), natural(pixelBytes), natural(offset)},
        {natural(limits.simdWidth), natural(limits.maxBlockThreads), natural(limits.maxGridY)}, shape);
    LaunchPlan plan;
    plan.pixelsPerThread = sizeOf(launch.pixelsPerThread);
    plan.leadPixels = static_cast<int>(launch.leadPixels);
    plan.block = sizeOf(launch.block);
    plan.grid = sizeOf(launch.grid);
    plan.threads = sizeOf(launch.threads());
    return plan;
  });
}

}  // namespace cv::chaoscrypt
