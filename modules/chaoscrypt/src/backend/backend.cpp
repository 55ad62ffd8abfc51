#include "backend/backend.hpp"

namespace chaoscrypt {

void sealPlanes(const Pass& pass, std::uint8_t* tags) {
  if (pass.planes.empty()) return;
  return pass.cpu.backend == Backend::Reference ? reference::seal(pass, tags) : openmp::seal(pass, tags);
}

BandList openPlanes(const Pass& pass, const std::uint8_t* tags, bool showUnverified) {
  if (pass.planes.empty()) return {};
  return pass.cpu.backend == Backend::Reference ? reference::open(pass, tags, showUnverified)
                                                : openmp::open(pass, tags, showUnverified);
}

}  // namespace chaoscrypt
