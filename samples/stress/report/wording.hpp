#pragma once

#include <cmath>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace chaoscrypt::stress {

inline std::string decimal(double value, int places, const char* unknown = "?") {
  return std::isnan(value) ? unknown : cv::format("%.*f", places, value);
}

inline std::string listOf(const std::vector<std::string>& reasons) {
  std::string text;
  for (const std::string& reason : reasons) text += (text.empty() ? "" : ", ") + reason;
  return text.empty() ? "none" : text;
}

}  // namespace chaoscrypt::stress
