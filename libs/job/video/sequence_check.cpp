#include "job/video/sequence_check.hpp"

#include <algorithm>
#include <map>

namespace chaoscrypt::job::video {
namespace {

/// Disjoint stretches of recorded frames: the first of each, and the one after its last.
using Seen = std::map<std::uint64_t, std::uint64_t>;

/// Enters the frames `first` to `end - 1`, which start at `position` in the file.
void enter(Seen& seen, std::uint64_t first, std::uint64_t end, std::uint64_t position,
           const std::string& noun, std::vector<Notice>& faults) {
  while (first < end) {
    const auto next = seen.upper_bound(first);
    const bool repeated = next != seen.begin() && std::prev(next)->second > first;
    const bool late = next != seen.end();
    const std::uint64_t stop = std::min(end, repeated ? std::prev(next)->second : late ? next->first : end);
    if (repeated || late) {
      faults.push_back({repeated ? Notice::Kind::Repeated : Notice::Kind::OutOfOrder,
                        position,
                        position + (stop - first) - 1,
                        first,
                        {noun}});
    }
    if (!repeated) seen.emplace(first, stop);
    position += stop - first;
    first = stop;
  }
}

}  // namespace

void SequenceCheck::add(std::uint64_t position, const FrameStamp& stamp) {
  if (!runs_.empty()) {
    Run& run = runs_.back();
    if (stamp.video == run.video && position == run.position + run.count &&
        stamp.index == run.index + run.count) {
      ++run.count;
      run.reachesEnd = stamp.last;
      return;
    }
  }
  runs_.push_back({position, 1, stamp.video, stamp.index, stamp.last});
}

VideoId SequenceCheck::mainVideo() const {
  std::map<VideoId, std::uint64_t> frames;
  for (const Run& run : runs_) frames[run.video] += run.count;
  return std::max_element(runs_.begin(), runs_.end(),
                          [&frames](const Run& a, const Run& b) { return frames[a.video] < frames[b.video]; })
      ->video;
}

std::vector<Notice> SequenceCheck::faults(Ends needed) const {
  if (runs_.empty()) return {};
  const VideoId video = mainVideo();
  std::vector<Notice> faults;
  Seen seen;
  bool endSeen = false;
  for (const Run& run : runs_) {
    if (run.video == video) {
      enter(seen, run.index, run.index + run.count, run.position, noun_, faults);
      endSeen = endSeen || run.reachesEnd;
    } else {
      faults.push_back({Notice::Kind::Foreign, run.position, run.position + run.count - 1, 0, {noun_}});
    }
  }

  std::uint64_t expected = needed.start ? 0 : seen.begin()->first;
  for (const auto& [first, end] : seen) {
    if (first > expected) faults.push_back({Notice::Kind::Missing, expected, first - 1, 0, {noun_}});
    expected = end;
  }
  if (!endSeen && needed.end) faults.push_back({Notice::Kind::MissingEnd, expected, expected, 0, {noun_}});
  return faults;
}

}  // namespace chaoscrypt::job::video
