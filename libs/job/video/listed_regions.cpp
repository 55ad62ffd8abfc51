#include "job/video/listed_regions.hpp"

#include <algorithm>
#include <cmath>

namespace chaoscrypt::job::video {
namespace {

using detect::TimedRegion;

constexpr int kPollMilliseconds = 100;
/// A detector that is silent for so many of those may be waiting for more of a source that it shares with us.
constexpr int kPatientPolls = 10;

/// By the frame rate, from 0.
double numberAt(const videoio::Demuxer& source, std::int64_t pts) {
  const std::int64_t time = videoio::microseconds(pts, source.tick(source.mainTrack())) - source.start();
  return std::max(0.0, static_cast<double>(time) / videoio::kSecond * source.frameRate().value());
}

}  // namespace

RegionSource::RegionSource(const std::string& path) {
  if (detect::isRegionPipe(path)) {
    pipe_ = std::make_shared<detect::RegionPipe>(path);
  } else {
    file_ = std::make_shared<const detect::TrackFile>(detect::readTrackFile(InputFile(path)));
  }
}

ListedRegions::ListedRegions(RegionSource source, FrameNumbers numbers, const Run& run)
    : source_(std::move(source)), numbers_(numbers), run_(run) {
  if (source_.pipe_ && source_.pipe_->isRead())
    throw FileError(source_.pipe_->name(), "is a pipe, and is needed twice. Save it to a file.",
                    ErrorCode::BadArgument);
}

/// A tracker's box can leave the frame with what it follows. A typed one that lies outside is a mistake.
void ListedRegions::checkFile(const videoio::Frame& frame) const {
  const detect::TrackFile& file = *source_.file_;
  std::vector<std::size_t> outside;
  for (const TimedRegion& region : file.regions) {
    if (!touches(outlineOf(region.tracked.box), frame)) outside.push_back(region.line);
  }
  if (outside.empty()) return;
  if (outside.size() == file.regions.size()) throw liesOutside("every listed box", frame);
  if (!file.mot)
    throw liesOutside("the box in line " + std::to_string(outside.front()) + " of the regions", frame);
  run_.tell({Notice::Kind::BoxOutside, outside.front(), 0, outside.size()});
}

/// Returns whether the pipe has given all the boxes of a frame that has these numbers.
bool ListedRegions::await(std::uint64_t first, std::uint64_t last, videoio::FrameReader& reader) {
  detect::RegionPipe& pipe = *source_.pipe_;
  const bool live = reader.source().isLive();
  for (int silent = 0; pipe.completeBefore() <= last && !pipe.hasEnded();) {
    const bool readsAhead = live && silent >= kPatientPolls && reader.bufferPacket();
    if (pipe.listen(readsAhead ? 0 : kPollMilliseconds)) continue;
    if (!live) run_.goOn();
    if (run_.stopped()) return false;
    ++silent;
  }
  // A file's result can still be withheld, for a fault in a later line too.
  if (pipe.completeBefore() > first && (live || !pipe.fault())) return true;
  if (!broken_) {
    broken_ = pipe.fault().value_or(
        FileError(pipe.name(), "ended before it had given the boxes of frame " +
                                   std::to_string(first + (isMot() ? 1 : 0)) +
                                   ". If there are no more, end it with the line 'done'."));
    if (!live) throw FileError(*broken_);
    run_.tell({Notice::Kind::RegionsEnded, frames_ - 1, 0, 0, {broken_->what()}});
  }
  return false;
}

std::optional<std::vector<detect::TrackedBox>> ListedRegions::boxesOf(const videoio::Frame& frame,
                                                                      std::int64_t end,
                                                                      videoio::FrameReader& reader) {
  const videoio::Demuxer& source = reader.source();
  const std::uint64_t stored = frames_++;
  if (stored == 0 && source_.file_) checkFile(frame);
  const double timed = numberAt(source, frame.pts);
  std::uint64_t first = stored;
  std::uint64_t last = first;
  if (numbers_ == FrameNumbers::Timed) {
    // FFmpeg rounds, and so can show a frame one place early or late.
    first = stored == 0 ? 0 : std::max(std::llround(timed) - 1, 0LL);
    last = std::max(std::llround(timed) + 1, std::llround(numberAt(source, end)));
  }
  lastNumber_ = last;

  const bool known = !source_.pipe_ || await(first, last, reader);
  if (numbers_ == FrameNumbers::Unsaid && isMot() && std::abs(timed - static_cast<double>(stored)) > 1.1) {
    throw FileError(source.name(),
                    "its frames come at uneven times from frame " + std::to_string(stored) +
                        " on, and tools count such frames in two ways.",
                    ErrorCode::BadArgument, Remedy::SayFrameNumbering);
  }
  if (source_.pipe_) {
    for (auto& come = source_.pipe_->regions(); !come.empty() && come.front().first <= last; come.pop_front())
      active_.push_back(come.front());
  } else {
    for (const auto& all = source_.file_->regions; next_ < all.size() && all[next_].first <= last; ++next_)
      active_.push_back(all[next_]);
  }
  active_.erase(std::remove_if(active_.begin(), active_.end(),
                               [first](const TimedRegion& region) { return region.last < first; }),
                active_.end());
  if (!known) return std::nullopt;
  std::vector<detect::TrackedBox> boxes;
  boxes.reserve(active_.size());
  for (const TimedRegion& region : active_) boxes.push_back(region.tracked);
  return boxes;
}

/// A live recording may end before its regions do.
std::optional<FileError> ListedRegions::failure(const videoio::Demuxer& source) const {
  if (broken_ || source.isLive()) return broken_;
  std::uint64_t named = 0;
  if (source_.file_) {
    named = source_.file_->regions.back().first;
  } else if (const std::deque<TimedRegion>& left = source_.pipe_->regions(); !left.empty()) {
    named = left.back().first;
  }
  if (named <= lastNumber_) return std::nullopt;
  const int base = isMot() ? 1 : 0;
  return FileError(source.name(),
                   "the regions name frame " + std::to_string(named + base) + ", and its last is " +
                       std::to_string(frames_ - 1 + base) +
                       ". They were made for another video, or count its frames in another way.",
                   ErrorCode::BadArgument);
}

}  // namespace chaoscrypt::job::video
