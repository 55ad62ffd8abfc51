#include "opencv2/chaoscrypt/region_text.hpp"

#include "chaoscrypt/region_text.hpp"
#include "guard.hpp"

namespace cv::chaoscrypt {

Rect parseRect(const String& text) {
  const engine::Rect rect = guard("parseRect", [&] { return engine::parseRect(text); });
  return {rect.x, rect.y, rect.width, rect.height};
}

}  // namespace cv::chaoscrypt
