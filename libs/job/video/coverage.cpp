#include "job/video/coverage.hpp"

#include <algorithm>
#include <cmath>

#include "chaoscrypt/region_text.hpp"

namespace chaoscrypt::job::video {
namespace {

/// Empty if it lies outside.
Rect inside(const videoio::Frame& frame, const Rect& rect) {
  return Region::fromRects({rect}, frame.width(), frame.height()).bounds();
}

}  // namespace

Coverage::Coverage(CoverOptions options, const Run& run)
    : options_(std::move(options)), run_(run), missed_(run) {
  if (options_.faces) faces_.emplace(*options_.faces, run);
}

void Coverage::start(videoio::FrameReader& reader) {
  reader_ = &reader;
  if (faces_) faces_->start(reader.source());
}

void Coverage::readAhead() {
  // A frame that is counted by its time lasts until the next.
  const std::size_t least = options_.numbers == FrameNumbers::Timed ? 2 : 1;
  while (!ended_ && (waiting_.size() < least || (faces_ && !faces_->tracker().ready()))) {
    if (!reader_->source().isLive()) run_.goOn();
    std::optional<videoio::Frame> frame = reader_->read();
    ended_ = !frame;
    if (frame) {
      const bool missed = faces_ && !behind_ && !faces_->search(*frame);
      if (faces_ && behind_) faces_->tracker().add({}, detect::Search::None);
      waiting_.push_back({std::move(*frame), missed, faces_ && behind_});
    } else if (faces_) {
      faces_->tracker().finish();
    }
  }
}

/// A tracker's box can leave the frame with what it follows. A typed one that lies outside is a mistake.
void Coverage::checkRegions(const videoio::Frame& frame) {
  const auto refuse = [&frame](const std::string& what) {
    return Error(ErrorCode::BadArgument, what + " outside the video's " +
                                             sidesText(frame.width(), frame.height()) +
                                             " pixels, and would hide nothing.");
  };
  for (const Rect& rect : options_.rects) {
    if (inside(frame, rect).width == 0) throw refuse("the region " + rectText(rect) + " lies");
  }
  if (!options_.listed) return;
  std::vector<std::size_t> outside;
  for (const detect::TimedRegion& region : options_.listed->regions) {
    if (inside(frame, region.rect).width == 0) outside.push_back(region.line);
  }
  if (outside.empty()) return;
  if (outside.size() == options_.listed->regions.size()) throw refuse("every listed box lies");
  if (!options_.listed->mot)
    throw refuse("the box in line " + std::to_string(outside.front()) + " of the regions lies");
  run_.tell({Notice::Kind::BoxOutside, outside.front(), 0, outside.size()});
}

void Coverage::addListed(Covered& covered) {
  const videoio::Demuxer& source = reader_->source();
  const auto numberAt = [&source](std::int64_t pts) {
    const std::int64_t time = videoio::microseconds(pts, source.tick(source.mainTrack())) - source.start();
    return std::max(0.0, static_cast<double>(time) / videoio::kSecond * source.frameRate().value());
  };
  const double timed = numberAt(covered.frame.pts);
  std::uint64_t first = totals_.frames;
  std::uint64_t last = first;
  if (options_.numbers == FrameNumbers::Timed) {
    // FFmpeg rounds, and so can show a frame one place early or late.
    const std::int64_t end =
        waiting_.empty() ? covered.frame.pts + covered.frame.duration : waiting_.front().frame.pts;
    first = first == 0 ? 0 : std::max(std::llround(timed) - 1, 0LL);
    last = std::max(std::llround(timed) + 1, std::llround(numberAt(end)));
  } else if (options_.numbers == FrameNumbers::Unsaid && options_.listed->mot &&
             std::abs(timed - static_cast<double>(first)) > 1.1) {
    throw FileError(source.name(),
                    "its frames come at uneven times from frame " + std::to_string(first) +
                        " on, and tools count such frames in two ways.",
                    ErrorCode::BadArgument, Remedy::SayFrameNumbering);
  }
  lastNumber_ = last;
  const std::vector<detect::TimedRegion>& listed = options_.listed->regions;
  for (; nextListed_ < listed.size() && listed[nextListed_].first <= last; ++nextListed_)
    active_.push_back(listed[nextListed_]);
  active_.erase(std::remove_if(active_.begin(), active_.end(),
                               [first](const detect::TimedRegion& region) { return region.last < first; }),
                active_.end());
  for (const detect::TimedRegion& region : active_) covered.cover.rects.push_back(region.rect);
}

std::optional<Coverage::Covered> Coverage::next() {
  readAhead();
  if (waiting_.empty()) return std::nullopt;
  const bool faceMissed = waiting_.front().faceMissed;
  const bool unsearched = waiting_.front().unsearched;
  Covered covered{std::move(waiting_.front().frame), {}, {}};
  FrameCover& cover = covered.cover;
  waiting_.pop_front();

  if (totals_.frames == 0) checkRegions(covered.frame);
  cover.growth = options_.exactRegions ? 0 : covered.frame.blockReach;
  cover.rects = options_.rects;
  cover.keep = options_.keep;
  if (options_.listed) addListed(covered);
  faceMissed ? missed_.add(Notice::Kind::NoFace, totals_.frames) : missed_.flush();
  if (faces_) {
    const double margin = options_.faces->settings.margin.value_or(detect::kFaceMargin);
    for (const detect::Cover& face : faces_->tracker().take())
      cover.boxes.push_back(
          {face.track, {face.rect, "face", {}, 0, margin, detect::Shape::Oval}, face.found});
    anyFace_ = anyFace_ || !cover.boxes.empty();
    if (waiting_.empty()) readAhead();  // The last frame ends every track.
    covered.endedTracks = faces_->settle();
  }
  if (options_.rects.empty() && !options_.listed && !faces_) cover.extent = FrameCover::Extent::AllButKept;
  if (unsearched || (faceMissed && options_.coverMissed)) cover.extent = FrameCover::Extent::All;
  totals_.covered += cover.hidesAnything() ? 1 : 0;
  totals_.unsearched += unsearched ? 1 : 0;
  totals_.withoutFace = missed_.count();
  ++totals_.frames;
  return covered;
}

/// A live recording may be empty, and may end before its regions do.
std::optional<FileError> Coverage::failure(Result result) const {
  const videoio::Demuxer& source = reader_->source();
  if (source.isLive() || result == Result::Tracks) return std::nullopt;
  if (options_.listed && options_.listed->regions.back().first > lastNumber_) {
    const int base = options_.listed->mot ? 1 : 0;
    return FileError(source.name(),
                     "the regions name frame " +
                         std::to_string(options_.listed->regions.back().first + base) + ", and its last is " +
                         std::to_string(totals_.frames - 1 + base) +
                         ". They were made for another video, or count its frames in another way.",
                     ErrorCode::BadArgument);
  }
  if (options_.passEmpty || (totals_.covered > 0 && (!faces_ || anyFace_ || options_.coverMissed)))
    return std::nullopt;
  return FileError(source.name(), "nothing was found in any frame, so it is not written.", ErrorCode::System,
                   Remedy::PassEmptyVideo);
}

void Coverage::finish(Result result, const std::function<void()>& commit) {
  missed_.flush();
  const videoio::Demuxer& source = reader_->source();
  const std::uint64_t gaps = faces_ ? faces_->finish() : 0;
  const std::string lost = "the detector lost a face for longer than is allowed, " + std::to_string(gaps) +
                           (gaps == 1 ? " time." : " times.");
  if (const std::optional<FileError> error = failure(result)) throw FileError(*error);
  if (gaps > 0 && !source.isLive() && result == Result::File)
    throw FileError(source.name(),
                    lost + " No video was written. Write the tracks, mend them, and give them as regions.");
  commit();

  if (const std::optional<std::uint64_t> frame = reader_->findings().reshapedAt)
    run_.tell({Notice::Kind::Reshaped, *frame});
  if (const std::string doubt = reader_->doubt(); !doubt.empty())
    run_.tell({Notice::Kind::SourceDoubt, 0, 0, 0, {doubt}});
  source.requireEndedWell();
  if (gaps > 0) throw FileError(source.name(), lost + " Review the result.");
}

}  // namespace chaoscrypt::job::video
