#pragma once

#include <algorithm>
#include <cstring>
#include <optional>

#include "chaoscrypt/plan.hpp"
#include "kernels/band.hpp"
#include "kernels/region_moves.hpp"

/// Fills in the kernels' arguments from a plan. Pure, so that tests can run the result on the host.
namespace chaoscrypt::cuda {

/// A plane's rows in memory.
struct PlaneRows {
  std::uint8_t* data;
  std::size_t pitch;

  /// The region is a rectangle of this image.
  static PlaneRows inImage(const Plan& plan, const Plane& plane, ConstImageView image) {
    const std::uint8_t* const first =
        image.at(plan.region.spans()[0].x + plane.first, plan.region.slabs()[0].y);
    return {const_cast<std::uint8_t*>(first), image.stride};
  }
  static PlaneRows packed(const Plane& plane, std::uint8_t* pixels) {
    return {pixels + plane.first * plane.pixelBytes, plane.stride * plane.pixelBytes};
  }

  /// The largest piece of a pixel that is always aligned.
  std::uint32_t elementBytes(const Plane& plane) const {
    const std::size_t bits = misalignment(data) | pitch | plane.pixelBytes | 4;
    return static_cast<std::uint32_t>(bits & (0 - bits));
  }
};

/// All but the tables and the results.
inline BandJob bandJob(const Plan& plan, const Plane& plane, PlaneRows from, PlaneRows to, Shape block) {
  BandJob job{};
  std::memcpy(&job.aeadKey, plan.aeadKey.data(), sizeof job.aeadKey);
  job.keystreamKey = plan.keystreamKey();
  job.aeadBits = factsOf(plan.scheme).sealed ? ~0U : 0U;
  job.plane = plane.number;
  job.firstBand = plane.firstBand;
  job.rowBytes = plane.rowBytes();
  job.height = plane.height;
  job.bandRows = plane.bandRows();
  job.from = from.data;
  job.fromPitch = from.pitch;
  job.to = to.data;
  job.toPitch = to.pitch;
  job.threads = block.x * block.y;
  job.rowThreadBits = __builtin_ctz(block.x);
  return job;
}

struct RegionLaunch {
  RegionJob job;
  Launch launch;
};

/// `index` is the region's, where the kernel can reach it; a region of one span needs none. `other` is left
/// to fill.
inline RegionLaunch regionJob(const Plan& plan, RegionMove move, ConstImageView image, RegionIndex index,
                              const DeviceLimits& limits, std::optional<Shape> block = std::nullopt) {
  RegionJob job{};
  job.move = job.moveAfterFailure = move;
  job.index = index;
  if (plan.region.spans().size() == 1) {
    job.index = {nullptr, nullptr, 1};
    job.onlySlab = plan.region.slabs()[0];
    job.onlySpan = plan.region.spans()[0];
  }
  job.image = const_cast<std::uint8_t*>(image.data);
  job.pitch = image.stride;
  job.pixelBytes = static_cast<std::uint32_t>(plan.image.format.pixelBytes());
  job.cipherBytes = static_cast<std::uint32_t>(plan.cipherBytes());
  job.opaque = plan.image.format.fullScale();

  const Rect part = move == RegionMove::CopyUncovered ? Rect{0, 0, plan.image.width, plan.image.height}
                                                      : plan.region.bounds();
  job.left = std::uint64_t{job.pixelBytes} * part.x;
  job.right = std::uint64_t{job.pixelBytes} * (part.x + part.width);
  job.top = part.y;
  job.bottom = part.y + part.height;
  const Extent bytes{job.right - job.left, job.bottom - job.top, 1, misalignment(image.at(part.x, part.y))};
  const Launch launch = planLaunch(bytes, limits, block);
  job.leadBytes = launch.leadPixels;
  return {job, launch};
}

}  // namespace chaoscrypt::cuda
