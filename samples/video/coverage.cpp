#include "coverage.hpp"

#include <opencv2/chaoscrypt/region_text.hpp>

#include "failure.hpp"

namespace chaoscrypt::video {
namespace {

/// A far edge can lie beyond the range of int, which some versions of cv::Rect's & do not survive.
cv::Rect clipped(const cv::Rect& rect, cv::Size size) {
  return cv::Rect2d(rect) & cv::Rect2d(0, 0, size.width, size.height);
}

}  // namespace

Coverage::Coverage(CoverageOptions options) : options_(std::move(options)) {
  for (const std::string& text : options_.regions)
    fixed_.push_back(about("--region: ", [&] { return cc::parseRect(text); }));
  if (!options_.trackFile.empty()) track_.emplace(options_.trackFile);
  if (options_.faces) findFaces_ = makeFaceFinder(*options_.faces);
}

Coverage::Choice Coverage::next(const cv::Mat& frame) {
  Choice choice;
  const auto cover = [&](const std::vector<cv::Rect>& rects) {
    for (const cv::Rect& rect : rects) {
      if (const cv::Rect inside = clipped(rect, frame.size()); !inside.empty())
        choice.regions.push_back(inside);
    }
  };

  cover(fixed_);
  if (choice.regions.size() < fixed_.size()) {
    throw Failure(kUsageStatus,
                  cv::format("a --region lies outside the video's %dx%d pixels, and would hide nothing.",
                             frame.cols, frame.rows));
  }
  if (track_) cover(track_->at(frames_));
  if (findFaces_) {
    recentFaces_.push_back(findFaces_(frame));
    if (static_cast<int>(recentFaces_.size()) > options_.holdFrames + 1) recentFaces_.pop_front();
    for (const std::vector<cv::Rect>& faces : recentFaces_) cover(faces);
    choice.faceMissed = recentFaces_.back().empty();
  }
  if ((fixed_.empty() && !track_ && !findFaces_) || (choice.faceMissed && options_.coverMissed))
    choice.regions = {cv::Rect({}, frame.size())};
  ++frames_;
  return choice;
}

void Coverage::finish() const {
  const std::optional<std::uint64_t> unused = track_ ? track_->unused() : std::nullopt;
  if (unused) {
    warn("--regions names frame " + std::to_string(*unused) + ", and the video's last is " +
         std::to_string(frames_ - 1) + ". Frames count from 0.");
  }
}

}  // namespace chaoscrypt::video
