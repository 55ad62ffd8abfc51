// --faces: searches the frames, follows what it finds, and keeps account of the gaps.
#pragma once

#include <memory>
#include <optional>

#include "destination.hpp"
#include "detect/face_finder.hpp"
#include "detect/tracking/tracker.hpp"
#include "report.hpp"
#include "videoio/frame_reader.hpp"

namespace chaoscrypt::apps::video {

class Faces {
 public:
  /// Loads the detector and checks the options, before a source is opened.
  Faces(const Arguments& arguments, const Outputs& outputs);
  /// The defaults are times, so they wait for the frame rate.
  void start(const videoio::Demuxer& source);

  /// Takes the frames in order. Returns whether it holds a face, as far as is known.
  bool search(const videoio::Frame& frame);
  detect::Tracker& tracker() { return *tracker_; }
  /// Reports the gaps of the tracks that have ended, and returns those.
  std::vector<detect::TrackSummary> settle();

  /// Writes --report. Returns why the run fails --max-gap, or nothing.
  std::string finish();

 private:
  const Arguments& arguments_;
  Report report_;
  std::optional<Destination> reportFile_;
  std::unique_ptr<detect::FaceFinder> finder_;
  bool cascades_ = false;
  detect::FaceSettings settings_;
  int every_ = 1;
  int searchesPerThorough_ = 1;
  std::optional<std::int64_t> maxGap_;
  std::optional<videoio::Filters> filters_;
  std::optional<detect::Tracker> tracker_;
  std::uint64_t frames_ = 0;
  std::uint64_t longGaps_ = 0;
  std::vector<detect::TrackSummary> tracks_;  ///< Only for --report.
};

}  // namespace chaoscrypt::apps::video
