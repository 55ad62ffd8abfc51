// Connects a run with the module "cuda".
#pragma once

#include "job/picture/picture_gpu.hpp"
#include "job/picture/search.hpp"

namespace chaoscrypt::job {

/// For a run over so many pictures. Null if one of its finders needs the pixels on the host: such a finder
/// takes far longer than the JPEG.
std::shared_ptr<PictureGpu> openGpuFor(const Search& search, std::size_t pictures);

}  // namespace chaoscrypt::job
