// Stands in for encoder.cpp in a build without nvJPEG's header.
#include "jpeg/encoder.hpp"

namespace chaoscrypt::cuda::jpeg {

MakeEncoder startNvjpeg() {
  return {};
}

}  // namespace chaoscrypt::cuda::jpeg
