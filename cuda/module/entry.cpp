// The module "cuda", which a program loads when it first looks for faces on a GPU.
#include "chaoscrypt/cuda/faces.hpp"

namespace chaoscrypt::detect {

void chaoscryptOpenCudaFaces(const Weights& weights, std::unique_ptr<FaceBackend>& backend) {
  backend = cuda::openFaces(weights);
}

}  // namespace chaoscrypt::detect
