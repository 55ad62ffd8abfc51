// The paint in a build without nvcc.
#include "chaoscrypt/cuda/paint.hpp"

namespace chaoscrypt::cuda {

void paintAsync(ImageView, const Region&, const PaintOptions&, Stream) {
  requireDevice();
}

}  // namespace chaoscrypt::cuda
