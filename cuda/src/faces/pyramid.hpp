// A picture on the GPU, whose views go through the network in batches.
#pragma once

#include "faces/network.hpp"
#include "faces/workspaces.hpp"

namespace chaoscrypt::cuda::faces {

/// What all pictures on one device share.
struct Card {
  int device;
  DeviceLimits limits;
  std::uint32_t mostBatchPatches;
  Network network;
  Workspaces workspaces;
};

/// What each workspace needs.
std::size_t pinnedBytesOfPyramid();

/// The card outlives the result.
std::unique_ptr<detect::Pyramid> openPyramid(Card& card, ConstImageView picture);

}  // namespace chaoscrypt::cuda::faces
