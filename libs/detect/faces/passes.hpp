// The ways in which a picture is shown to the model. Each gives candidates in the pixels of that picture.
#pragma once

#include <vector>

#include "detect/faces/yunet.hpp"

namespace chaoscrypt::detect {

/// The whole picture, `zoom` times as large, a tile at a time.
std::vector<Candidate> searchAll(YuNet& net, const cv::Mat& picture, double zoom, float threshold);
/// The same around these places alone, which are in the order of their scores.
std::vector<Candidate> searchAround(YuNet& net, const cv::Mat& picture, const std::vector<Candidate>& places,
                                    double zoom, float threshold);
/// Each place, turned to either side. The model knows faces that lean by up to about 45 degrees.
std::vector<Candidate> searchTilted(YuNet& net, const cv::Mat& picture, const std::vector<Candidate>& places,
                                    float threshold);

cv::Mat resized(const cv::Mat& picture, double scale);
/// From a picture of size `from` to the same one at size `to`.
cv::Rect2f rescaled(const cv::Rect2f& rect, cv::Size2f from, cv::Size2f to);

inline cv::Point2f centreOf(const cv::Rect2f& rect) {
  return (rect.tl() + rect.br()) / 2;
}
inline float sideOf(const cv::Rect2f& rect) {
  return std::max(rect.width, rect.height);
}

}  // namespace chaoscrypt::detect
