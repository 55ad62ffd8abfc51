#pragma once

#include <cstdint>
#include <vector>

#include "backend/pixel_store.hpp"
#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/plan.hpp"

namespace chaoscrypt {

/// One run of the cipher over the image's planes, or over the attachment's. `from` and `to` share no memory.
struct Pass {
  const Plan& plan;
  const std::vector<Plane>& planes;
  const PixelStore& from;
  PixelStore& to;
  CpuOptions cpu;
};

/// Running numbers of bands, in rising order.
using BandList = std::vector<std::uint32_t>;

namespace reference {
void seal(const Pass& pass, std::uint8_t* tags);
BandList open(const Pass& pass, const std::uint8_t* tags, bool showUnverified);
}  // namespace reference

namespace openmp {
void seal(const Pass& pass, std::uint8_t* tags);
BandList open(const Pass& pass, const std::uint8_t* tags, bool showUnverified);
}  // namespace openmp

/// `tags` holds all the image's tags, by running band number.
inline void sealPlanes(const Pass& pass, std::uint8_t* tags) {
  if (!pass.planes.empty())
    (pass.cpu.backend == Backend::Reference ? reference::seal : openmp::seal)(pass, tags);
}

/// Returns the bands that did not verify. Their bytes are written as zeros, unless `showUnverified` is set.
inline BandList openPlanes(const Pass& pass, const std::uint8_t* tags, bool showUnverified) {
  if (pass.planes.empty()) return {};
  return (pass.cpu.backend == Backend::Reference ? reference::open : openmp::open)(pass, tags,
                                                                                   showUnverified);
}

}  // namespace chaoscrypt
