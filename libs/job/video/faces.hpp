// Searches the frames for faces, follows what it finds, and keeps account of the gaps.
#pragma once

#include <memory>

#include "detect/finder.hpp"
#include "detect/tracking/tracker.hpp"
#include "job/video/notice.hpp"
#include "videoio/frame_reader.hpp"

namespace chaoscrypt::job::video {

struct FaceOptions {
  static constexpr int kMostFrames = 1000;

  std::string model;  ///< Empty for the usual one.
  detect::FindSettings settings;
  int every = 1;          ///< It looks in every so many frames.
  bool thorough = false;  ///< It looks for small faces each time.
  /// The frames that are covered after a face is lost, and before it is found. By default, half a second.
  std::optional<int> hold;
  std::optional<int> reachBack;
  std::optional<std::uint64_t> maxGap;  ///< A longer gap fails the run.
  /// Gets the number of frames, and every track in order, at the end.
  std::function<void(std::uint64_t, const std::vector<detect::TrackSummary>&)> report;
};

class Faces {
 public:
  /// Loads the finder, before a source is opened.
  Faces(FaceOptions options, const Run& run);
  /// The defaults are times, so they wait for the frame rate.
  void start(const videoio::Demuxer& source);

  /// Takes the frames in order. Returns whether it holds a face, as far as is known.
  bool search(const videoio::Frame& frame);
  detect::Tracker& tracker() { return *tracker_; }
  /// Tells of the gaps of the tracks that have ended, and returns those.
  std::vector<detect::TrackSummary> settle();
  /// Returns the number of gaps that are too long.
  std::uint64_t finish();

 private:
  FaceOptions options_;
  const Run& run_;
  std::unique_ptr<detect::Finder> finder_;
  int searchesPerThorough_ = 1;
  std::optional<videoio::Filters> filters_;
  std::optional<detect::Tracker> tracker_;
  std::uint64_t frames_ = 0;
  std::uint64_t longGaps_ = 0;
  std::vector<detect::TrackSummary> tracks_;  ///< Only for the report.
};

}  // namespace chaoscrypt::job::video
