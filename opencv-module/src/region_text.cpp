#include "opencv2/chaoscrypt/region_text.hpp"

#include "chaoscrypt/region_text.hpp"
#include "options.hpp"

namespace cv::chaoscrypt {

Rect parseRect(const String& text) {
  const engine::Rect rect = guard("parseRect", [&] { return engine::parseRect(text); });
  return {rect.x, rect.y, rect.width, rect.height};
}

std::vector<Rect> growToBlocks(InputArray region, Size imageSize, int orientation, Size block, int spread) {
  return guard("growToBlocks", [&] {
    if (orientation < 1 || orientation > 8) refuseArgument("an EXIF orientation is from 1 to 8.");
    const auto [width, height] = imageSize;
    const bool transposed = engine::Turn(orientation).transposed;
    const engine::BlockGrid stored{{block.width, 0, spread}, {block.height, 0, spread}};
    return rectsOf(
        regionFrom(region, {width, height, {}})
            .value_or(engine::Region::whole(width, height))
            .grownTo(stored.turned(orientation, transposed ? height : width, transposed ? width : height)));
  });
}

}  // namespace cv::chaoscrypt
