#include "detect/faces/passes.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace chaoscrypt::detect {
namespace {

// Sizes are in pixels of the model's input.
/// The longest side of a tile. A larger one falls out of the cache, and a smaller one is mostly overlap.
constexpr int kTileSide = 768;
/// A face up to this size lies whole in some tile. A larger one is found at the next scale.
constexpr int kTileOverlap = 80;
/// Making the model ready for another size takes as long as a pass over this many pixels.
constexpr double kStartCost = 20000;
/// What a window shows around a place, in the picture's pixels: hair and shoulders tell a tiny face.
constexpr int kContext = 20;
/// Once the windows cost this many passes over the picture, the faint places are left out. Few of them are
/// faces.
constexpr double kBudget = 1.5;
constexpr float kFaint = 0.12F;

/// One side of a tile, and the part of it that answers for the faces whose centres lie there.
struct Stretch {
  cv::Range seen;
  float from;
  float to;
};

/// Stretches of one length, so that the model keeps its memory.
std::vector<Stretch> divide(int length, double zoom) {
  const double overlap = kTileOverlap / zoom;
  const int count = std::max(1, cvCeil((length - overlap) / (kTileSide / zoom - overlap)));
  const int side = std::min(length, cvCeil((length + (count - 1) * overlap) / count));
  std::vector<Stretch> stretches{{{0, side}, -INFINITY, INFINITY}};
  for (int i = 1; i < count; ++i) {
    const int start = static_cast<int>(std::int64_t{length - side} * i / (count - 1));
    // Each reaches past the middle, as two tiles place the centre of one face a little differently.
    const float middle = static_cast<float>(start + stretches.back().seen.end) / 2;
    const auto slack = static_cast<float>(overlap / 8);
    stretches.back().to = middle + slack;
    stretches.push_back({{start, start + side}, middle - slack, INFINITY});
  }
  return stretches;
}

cv::Rect grown(const cv::Rect& rect, int by) {
  return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/// Around the places, the best first. Any two that would cost more apart are joined.
std::vector<cv::Rect> windowsFor(const std::vector<Candidate>& places, double zoom, double budget) {
  const auto cost = [&](const cv::Rect& rect) { return kStartCost + zoom * zoom * rect.width * rect.height; };
  std::vector<cv::Rect> windows;
  for (const Candidate& place : places) {
    if (budget < 0 && place.score < kFaint) break;
    cv::Rect window = grown(place.rect, kContext + cvRound(sideOf(place.rect) / 4));
    const auto isNear = [&](const cv::Rect& other) {
      return cost(other | window) <= cost(other) + cost(window);
    };
    while (true) {
      const auto near = std::find_if(windows.begin(), windows.end(), isNear);
      if (near == windows.end()) break;
      budget += cost(*near);
      window |= *near;
      windows.erase(near);
    }
    budget -= cost(window);
    windows.push_back(window);
  }
  return windows;
}

}  // namespace

cv::Rect2f rescaled(const cv::Rect2f& rect, cv::Size2f from, cv::Size2f to) {
  const float x = to.width / from.width;
  const float y = to.height / from.height;
  return {rect.x * x, rect.y * y, rect.width * x, rect.height * y};
}

cv::Mat resized(const cv::Mat& picture, double scale) {
  if (scale == 1) return picture;
  cv::Mat result;
  cv::resize(picture, result, {cvCeil(picture.cols * scale), cvCeil(picture.rows * scale)}, 0, 0,
             scale < 1 ? cv::INTER_AREA : cv::INTER_LINEAR);
  return result;
}

std::vector<Candidate> searchAll(YuNet& net, const cv::Mat& picture, double zoom, float threshold) {
  std::vector<Candidate> found;
  for (const Stretch& rows : divide(picture.rows, zoom)) {
    for (const Stretch& columns : divide(picture.cols, zoom)) {
      const cv::Mat tile = picture(rows.seen, columns.seen);
      const cv::Mat input = resized(tile, zoom);
      const cv::Point2f corner = cv::Point(columns.seen.start, rows.seen.start);
      for (Candidate candidate : net.run(input, threshold)) {
        candidate.rect = rescaled(candidate.rect, input.size(), tile.size()) + corner;
        const cv::Point2f centre = centreOf(candidate.rect);
        if (centre.x >= columns.from && centre.x < columns.to && centre.y >= rows.from && centre.y < rows.to)
          found.push_back(candidate);
      }
    }
  }
  return found;
}

std::vector<Candidate> searchAround(YuNet& net, const cv::Mat& picture, const std::vector<Candidate>& places,
                                    double zoom, float threshold) {
  std::vector<Candidate> found;
  for (const cv::Rect& window : windowsFor(places, zoom, kBudget * static_cast<double>(picture.total()))) {
    const cv::Rect seen = window & cv::Rect({}, picture.size());
    for (Candidate candidate : searchAll(net, picture(seen), zoom, threshold)) {
      candidate.rect += cv::Point2f(seen.tl());
      // What the window's edge cuts is a part of something else.
      if (grown(window, -kContext / 3).contains(centreOf(candidate.rect))) found.push_back(candidate);
    }
  }
  return found;
}

std::vector<Candidate> searchTilted(YuNet& net, const cv::Mat& picture, const std::vector<Candidate>& places,
                                    float threshold) {
  if (places.empty()) return {};
  // The patches of all places stand in one column, since a pass over one alone is mostly overhead.
  constexpr int kPatch = 64;
  constexpr float kFace = 34;
  cv::Mat column(2 * kPatch * static_cast<int>(places.size()), kPatch, CV_8UC3);
  std::vector<cv::Matx23d> toPicture;
  for (const Candidate& place : places) {
    for (const double degrees : {-40, 40}) {
      const cv::Rect patch(0, kPatch * static_cast<int>(toPicture.size()), kPatch, kPatch);
      const double cosine = std::cos(degrees * CV_PI / 180) * sideOf(place.rect) / kFace;
      const double sine = std::sin(degrees * CV_PI / 180) * sideOf(place.rect) / kFace;
      const cv::Point2f centre = centreOf(place.rect);
      toPicture.emplace_back(cosine, sine, centre.x - (cosine + sine) * kPatch / 2,  //
                             -sine, cosine, centre.y - (cosine - sine) * kPatch / 2);
      cv::warpAffine(picture, column(patch), toPicture.back(), patch.size(),
                     cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
    }
  }
  std::vector<Candidate> found;
  for (const auto& [rect, score] : searchAll(net, column, 1, threshold)) {
    const cv::Point2f seen = centreOf(rect);
    const int patch = std::clamp(cvFloor(seen.y / kPatch), 0, column.rows / kPatch - 1);
    const cv::Rect2f& place = places[patch / 2].rect;
    const cv::Point2d centre(toPicture[patch] * cv::Vec3d(seen.x, seen.y - patch * kPatch, 1));
    const cv::Point2d half = cv::Point2d(1, 1) * (sideOf(rect) * sideOf(place) / kFace / 2);
    if (place.contains(centre)) found.push_back({cv::Rect2d(centre - half, centre + half), score});
  }
  return found;
}

}  // namespace chaoscrypt::detect
