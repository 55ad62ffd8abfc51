// Chooses what to cover in each frame, and refuses a cover that hides nothing.
#pragma once

#include <deque>

#include "detect/tracking/track_file.hpp"
#include "job/video/faces.hpp"
#include "job/video/frame_cover.hpp"

namespace chaoscrypt::job::video {

/// How a file of regions counts frames.
enum class FrameNumbers {
  Unsaid,  ///< As Stored, but another tool's file is refused where the two differ.
  Stored,  ///< Each frame of the source once.
  Timed,   ///< At the frame rate, repeating and dropping frames, as FFmpeg does when it writes pictures.
};

struct CoverOptions {
  std::vector<Rect> rects;
  std::vector<Rect> keep;  ///< These stay visible, and so does a found box that lies mostly within one.
  std::optional<detect::TrackFile> listed;
  FrameNumbers numbers = FrameNumbers::Unsaid;
  std::optional<FaceOptions> faces;
  bool coverMissed = false;     ///< A frame without a face is covered whole.
  bool exactRegions = false;    ///< Given regions do not grow over the source's blocks.
  bool passEmpty = false;       ///< A file in which no face is found is written all the same.
  std::uint64_t lastTrack = 0;  ///< Found tracks are numbered on from this one.
};

/// What to cover in each frame: the union of all that the options name, or without any, everything.
class Coverage {
 public:
  struct Covered {
    videoio::Frame frame;
    FrameCover cover;
    std::vector<detect::TrackSummary> endedTracks;
  };
  struct Totals {
    std::uint64_t frames = 0;
    std::uint64_t covered = 0;
    std::uint64_t withoutFace = 0;
    std::uint64_t unsearched = 0;  ///< The frames that were read while the caller was behind.
    std::uint64_t lastTrack = 0;
  };

  Coverage(CoverOptions options, const Run& run);

  void start(videoio::FrameReader& reader);
  /// None at the end. It reads ahead by as many frames as faces reach back.
  std::optional<Covered> next();
  const Totals& totals() const { return totals_; }
  /// While it is set, the frames that are read are not searched, and are covered whole. So are those on both
  /// sides that a find in them would have reached.
  void setBehind(bool behind) { behind_ = behind; }

  enum class Result {
    File,    ///< It can be withheld, and the run repeated.
    Passed,  ///< It is written as it goes.
    Tracks,  ///< It is there to show what was missed.
  };
  /// Tells what is left to tell of the cover and the source, and calls `commit`, unless the cover fails a
  /// result that can be withheld.
  void finish(Result result, const std::function<void()>& commit);

 private:
  struct Waiting {
    videoio::Frame frame;
    bool faceMissed;
    bool unsearched;
  };

  void readAhead();
  void checkRegions(const videoio::Frame& frame);
  void addListed(Covered& covered);
  std::optional<FileError> failure(Result result) const;

  CoverOptions options_;
  const Run& run_;
  std::size_t nextListed_ = 0;
  std::vector<detect::TimedRegion> active_;
  std::optional<Faces> faces_;
  videoio::FrameReader* reader_ = nullptr;
  std::deque<Waiting> waiting_;
  bool ended_ = false;
  bool anyFace_ = false;
  bool behind_ = false;
  std::uint64_t lastNumber_ = 0;
  Totals totals_;
  FrameRemarks missed_;
};

}  // namespace chaoscrypt::job::video
