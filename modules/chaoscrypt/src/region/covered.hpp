#pragma once

#include "chaoscrypt/image.hpp"
#include "chaoscrypt/region.hpp"

/// Passes over the pixels inside or outside a region. `threads` is CpuOptions::threads.
namespace chaoscrypt {

void copyUncovered(ConstImageView from, ImageView to, const Region& region, int threads);
void zeroCovered(ImageView image, const Region& region, int threads);
/// True also for an image without alpha.
bool isOpaque(ConstImageView image, const Region& region, int threads);

}  // namespace chaoscrypt
