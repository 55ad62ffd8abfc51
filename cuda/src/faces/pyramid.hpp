// Scenes on the GPU, whose views go through the network in batches.
#pragma once

#include "faces/network.hpp"
#include "faces/workspace.hpp"
#include "runtime/lender.hpp"

namespace chaoscrypt::cuda::faces {

/// What all pictures on one device share.
struct Card {
  int device;
  DeviceLimits limits;
  std::uint32_t mostBatchPatches;
  Network network;
  Lender<Workspace> workspaces;
};

/// The card outlives the result.
std::unique_ptr<detect::Pyramid> openPyramid(Card& card, const std::vector<detect::Scene>& scenes);

}  // namespace chaoscrypt::cuda::faces
