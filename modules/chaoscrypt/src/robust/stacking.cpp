#include "robust/stacking.hpp"

#include "chaoscrypt/limits.hpp"
#include "robust/reader.hpp"

namespace chaoscrypt::robust {

void requireLayersSurvive(ConstImageView source, const Region& region, int threads) {
  if (searchTrailer(source, true).found) {
    throw Error(ErrorCode::BadArgument,
                "the image is already encrypted in the exact form, which would not survive the robust form's "
                "loss, nor JPEG. Decrypt it first.");
  }
  const ImageInfo whole = source.info;
  ConstImageView inner = source;
  for (std::uint64_t depth = 0; depth < limits::kLayers && countLayers(inner) > 0; ++depth) {
    const std::optional<Upright> upright = findMagic(inner);
    if (!upright) return;
    const Reading& turn = upright->reading;
    if (turn.transposed || turn.flippedX || turn.flippedY) {
      throw Error(
          ErrorCode::BadArgument,
          "the image is a robust cipher image that has been turned. Decrypt it, or turn it back, first.");
    }
    const Contents contents = Contents::read(*upright, threads);
    const ImageInfo& picture = contents.geometry.image;
    std::vector<Rect> taken = contents.region.rects();
    const int end = contents.geometry.pictureEnd();
    taken.push_back({0, end, inner.info.width, inner.info.height - end});
    const Region layer = Region::Builder::unite(std::move(taken), whole.width, whole.height);
    if (layer.united(region).pixelCount() != layer.pixelCount() + region.pixelCount()) {
      throw Error(ErrorCode::BadArgument,
                  "the image is already a robust cipher image, and the region overlaps its covered pixels or "
                  "its footer, which would not survive. Choose another region, or decrypt it first.");
    }
    inner.info.width = picture.width;
    inner.info.height = picture.height;
  }
}

}  // namespace chaoscrypt::robust
