#include "coverage.hpp"

#include "chaoscrypt/region_text.hpp"

#include "shell/console.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::apps::video {
Coverage::Coverage(CoverageOptions options) : options_(std::move(options)) {
  for (const std::string& text : options_.regions)
    fixed_.push_back(about("--region", [&] { return parseRect(text); }));
  if (!options_.trackFile.empty()) track_.emplace(options_.trackFile);
  if (options_.faces) findFaces_ = makeFaceFinder(*options_.faces);
}

Coverage::Choice Coverage::next(const cv::Mat& frame) {
  Choice choice;
  const auto cover = [&](const std::vector<Rect>& rects) {
    for (const Rect& rect : rects) {
      if (const auto inside = Region::fromRects({rect}, frame.cols, frame.rows).asRect())
        choice.regions.push_back(*inside);
    }
  };

  cover(fixed_);
  if (choice.regions.size() < fixed_.size()) {
    throw Failure(Status::Usage,
                  cv::format("a --region lies outside the video's %dx%d pixels, and would hide nothing.",
                             frame.cols, frame.rows));
  }
  if (track_) cover(track_->at(frames_));
  if (findFaces_) {
    recentFaces_.push_back(findFaces_(frame));
    if (static_cast<int>(recentFaces_.size()) > options_.holdFrames + 1) recentFaces_.pop_front();
    for (const std::vector<Rect>& faces : recentFaces_) cover(faces);
    choice.faceMissed = recentFaces_.back().empty();
  }
  if ((fixed_.empty() && !track_ && !findFaces_) || (choice.faceMissed && options_.coverMissed))
    choice.regions = {{0, 0, frame.cols, frame.rows}};
  ++frames_;
  return choice;
}

void Coverage::finish() const {
  const std::optional<std::uint64_t> unused = track_ ? track_->unused() : std::nullopt;
  if (unused) {
    say("warning: --regions names frame " + std::to_string(*unused) + ", and the video's last is " +
        std::to_string(frames_ - 1) + ". Frames count from 0.");
  }
}

}  // namespace chaoscrypt::apps::video
