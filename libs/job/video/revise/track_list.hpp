// Lists the tracks in some frames, with a few views of each by which a person can tell them apart.
#pragma once

#include "job/video/veiled/sealed_covers.hpp"
#include "videoio/decoder.hpp"

namespace chaoscrypt::job::video {

struct ListedTrack {
  static constexpr int kViewHeight = 160;
  static constexpr std::size_t kMostViews = 7;

  struct View {
    Image bgr;  ///< No higher than kViewHeight, and at most twice as wide as that.
    Rect box;   ///< The track's, within it.
  };

  TrackName name;
  std::string label;
  Rect box;                ///< In its first frame.
  std::int64_t start = 0;  ///< The times of its first and last frame.
  std::int64_t end = 0;
  std::optional<std::int64_t> clock;  ///< The time of day at its start.
  std::uint64_t frames = 0;
  /// Its whole first frame, and then its surroundings at even steps.
  std::vector<View> views{};
};

class TrackList {
 public:
  /// Takes the frames in order. With their pictures, it keeps views.
  void add(const SealedFrame& frame, const std::string& series, std::optional<std::int64_t> clock,
           const videoio::Frame* picture = nullptr);

  bool empty() const { return tracks_.empty(); }
  /// In the order of their first frames. Their names are full.
  std::vector<ListedTrack> take();
  /// The full name of the one track that a name fits. Throws BadArgument, about `file`, for none or several.
  TrackName find(const TrackName& name, const std::string& file) const;
  /// The names of all parts of a track.
  std::vector<TrackName> partsOf(const TrackName& name) const;

 private:
  struct Entry {
    ListedTrack track;
    std::uint64_t step = 1;  ///< In frames, between its views.
  };

  void addView(Entry& entry, const Rect& box, const videoio::Frame& picture);
  ListedTrack::View viewOf(const videoio::Frame& picture, const Rect& part, const Rect& box);

  std::map<TrackName, Entry> tracks_;
  videoio::Filters filters_{"the contact sheet"};
};

}  // namespace chaoscrypt::job::video
