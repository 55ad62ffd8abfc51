// Runs the finders over a video's frames, a stretch at a time.
//
// Small faces take several times as long to find as large ones. So on the CPU only a stretch's last frame is
// searched for all sizes, and each small face is followed through the others: on from the frame before the
// stretch, and back from its last.
#pragma once

#include "detect/sought.hpp"
#include "detect/tracking/tracker.hpp"

namespace chaoscrypt::detect {

/// What is loaded once for any number of videos.
struct VideoFinders {
  explicit VideoFinders(Sought sought);

  std::vector<std::string> labels() const;

  std::unique_ptr<Finder> faces;  ///< Or null.
  std::vector<std::unique_ptr<Finder>> others;
};

/// For one thread at a time.
class FrameSearch {
 public:
  using Finds = std::vector<std::vector<Box>>;  ///< For each frame.

  FrameSearch(const VideoFinders& finders, FindSettings settings);

  /// Takes the stretches in order. With `thorough`, every frame is searched for faces of all sizes.
  Finds search(std::vector<Scene> stretch, bool thorough);

 private:
  Finds followFaces(std::vector<Scene>& stretch);
  void followBack(const std::vector<Box>& faces, std::vector<Scene>& stretch, Finds& finds) const;

  const VideoFinders& finders_;
  FindSettings settings_;
  Tracker leads_;
};

}  // namespace chaoscrypt::detect
