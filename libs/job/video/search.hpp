// Has the frames searched on another thread while more are decoded and encoded, follows what is found, and
// keeps account of the gaps.
#pragma once

#include <atomic>
#include <map>

#include "detect/tracking/frame_search.hpp"
#include "job/video/notice.hpp"
#include "job/video/worker.hpp"
#include "videoio/frame_reader.hpp"

namespace chaoscrypt::job::video {

struct SearchOptions {
  static constexpr int kMostFrames = 1000;

  std::shared_ptr<const detect::VideoFinders> finders;
  detect::FindSettings settings;
  int every = 1;          ///< It looks in every so many frames.
  bool thorough = false;  ///< It looks for small faces everywhere each time, as it does on a GPU anyway.
  /// The frames that are covered after a thing is lost, and before it is found. By default that is about half
  /// a second, or a moment for a box that no other frame confirms.
  std::optional<int> hold;
  std::optional<int> reachBack;
  std::optional<std::uint64_t> maxGap;  ///< A longer gap fails the run.
  /// Gets the number of frames, and every track in order, at the end.
  std::function<void(std::uint64_t, const std::vector<detect::TrackSummary>&)> report;
};

class Search {
 public:
  struct Outcome {
    std::vector<detect::TrackedBox> boxes;
    bool missed = false;  ///< The frame was searched, and holds nothing that is known.
    bool blind = false;   ///< It was skipped, or a find in one that was would have reached it.
  };

  /// A found box that lies mostly within one of `keep` is kept.
  Search(SearchOptions options, std::vector<Rect> keep, const videoio::Demuxer& source, const Run& run);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { cancelled_ = true; }

  /// Takes the frames in order. A frame must stay where and as it is until its outcome is taken.
  void add(const videoio::Frame& frame);
  /// In place of that, for a frame that is not to be searched.
  void skip();
  /// There are no more frames.
  void close();

  /// Whether the next outcome can be taken. It waits for the search, unless another frame should be added
  /// first.
  bool ready();
  Outcome take();
  /// Tells of the gaps of the tracks that have ended, and returns those.
  std::vector<detect::TrackSummary> settle();
  /// Returns the number of gaps that are too long.
  std::uint64_t finish();

 private:
  /// In frames.
  struct Plan {
    Plan(const SearchOptions& options, const videoio::Demuxer& source);

    detect::TrackSettings tracking;
    int stretch;  ///< From one search for small faces to the next.
  };
  struct Slot {
    detect::Looked looked;
    const videoio::Frame* frame;
    std::vector<detect::Box> boxes{};
    bool missed = false;
  };
  using Stretch = std::vector<Slot>;

  bool isOnGpu() const;
  void submit(bool searchesLast);
  void search(Stretch& stretch);
  bool collect();

  SearchOptions options_;
  std::vector<Rect> keep_;
  const Run& run_;
  bool live_;
  Plan plan_;
  detect::Tracker tracker_;

  // A frame passes through these four.
  Stretch gathered_;
  std::deque<std::future<Stretch>> running_;
  std::deque<Slot> searched_;
  std::deque<Slot> tracked_;

  std::uint64_t frames_ = 0;
  std::uint64_t sinceSkip_ = 0;
  int blindFor_ = 0;
  bool closed_ = false;
  std::uint64_t longGaps_ = 0;
  std::vector<detect::TrackSummary> tracks_;  ///< Only for the report.

  std::atomic<bool> cancelled_{false};
  // These two are the worker's.
  videoio::Filters filters_;
  detect::FrameSearch frameSearch_;
  Worker<Stretch> worker_;
};

}  // namespace chaoscrypt::job::video
