#include "coverage.hpp"

#include <algorithm>

#include "chaoscrypt/region_text.hpp"

namespace chaoscrypt::apps::video {
namespace {

Rect wholeOf(const videoio::Frame& frame) {
  return {0, 0, frame.width(), frame.height()};
}

/// Returns whether any of it lies inside.
bool cover(Coverage::Covered& covered, const Rect& rect) {
  const std::optional<Rect> inside =
      Region::fromRects({rect}, covered.frame.width(), covered.frame.height()).asRect();
  if (inside) covered.regions.push_back(*inside);
  return inside.has_value();
}

std::string outside(const videoio::Frame& frame) {
  return " lies outside the video's " + sidesText(frame.width(), frame.height()) + " pixels";
}

}  // namespace

Coverage::Coverage(const Arguments& arguments, const Outputs& outputs)
    : report_(arguments),
      output_(arguments.text("output")),
      coverMissed_(arguments.has("cover-missed")),
      detecting_(arguments.operands().front() == "detect"),
      keptAfterGaps_(detecting_ || isStream(output_) || arguments.has("segment")),
      missed_(report_) {
  for (const std::string& text : arguments.texts("region"))
    fixed_.push_back(about("--region", [&] { return parseRect(text); }));
  if (arguments.has("regions")) listed_ = detect::readTrackFile(InputFile(arguments.text("regions")));
  if (arguments.has("faces") || detecting_) faces_.emplace(arguments, outputs);
}

void Coverage::start(videoio::FrameReader& reader) {
  reader_ = &reader;
  if (faces_) faces_->start(reader.source());
}

void Coverage::readAhead() {
  while (!ended_ && (faces_ ? !faces_->tracker().ready() : waiting_.empty())) {
    if (!reader_->source().isLive()) failIfStopped();
    std::optional<videoio::Frame> frame = reader_->read();
    ended_ = !frame;
    if (frame) {
      const bool missed = faces_ && !faces_->search(*frame);
      waiting_.push_back({std::move(*frame), missed});
    } else if (faces_) {
      faces_->tracker().finish();
    }
  }
}

void Coverage::addListed(Covered& covered) {
  for (; nextListed_ < listed_.size() && listed_[nextListed_].first <= frames_; ++nextListed_)
    active_.push_back(listed_[nextListed_]);
  const auto isOver = [&](const detect::TimedRegion& region) {
    if (region.last < frames_) return true;
    if (cover(covered, region.rect)) return false;
    say("warning: line " + std::to_string(region.line) + " of --regions" + outside(covered.frame) +
        ", and hides nothing.");
    return true;
  };
  active_.erase(std::remove_if(active_.begin(), active_.end(), isOver), active_.end());
}

std::optional<Coverage::Covered> Coverage::next() {
  readAhead();
  if (waiting_.empty()) return std::nullopt;
  const bool faceMissed = waiting_.front().faceMissed;
  Covered covered{std::move(waiting_.front().frame), {}, {}, {}};
  waiting_.pop_front();

  for (const Rect& rect : fixed_) {
    if (!cover(covered, rect))
      throw Failure(Status::Usage, "a --region" + outside(covered.frame) + ", and would hide nothing.");
  }
  addListed(covered);
  faceMissed ? missed_.add(frames_, "no face found") : missed_.flush();
  if (faces_) {
    covered.faces = faces_->tracker().take();
    for (const detect::Cover& face : covered.faces) cover(covered, face.rect);
    if (waiting_.empty()) readAhead();  // The last frame ends every track.
    covered.endedTracks = faces_->settle();
  }
  if ((fixed_.empty() && listed_.empty() && !faces_) || (faceMissed && coverMissed_))
    covered.regions = {wholeOf(covered.frame)};
  covered_ += covered.regions.empty() ? 0 : 1;
  ++frames_;
  return covered;
}

void Coverage::finish(const std::function<void()>& commit) {
  missed_.flush();
  const videoio::Demuxer& source = reader_->source();
  const std::string gaps = faces_ ? faces_->finish() : "";
  if (!gaps.empty() && !source.isLive() && !keptAfterGaps_) {
    throw Failure(Status::InputOutput,
                  source.name() + ": " + gaps +
                      " No video was written. `detect` writes the tracks, to mend for --regions.");
  }
  commit();

  report_.line(output_ + ": " + countText(frames_) + ", " + std::to_string(covered_) +
               " with something covered" +
               (faces_ ? ", " + std::to_string(missed_.count()) + " in which no face was found." : "."));
  if (covered_ == 0 && !detecting_)
    say("warning: nothing is covered in any frame: the video shows all that the original does.");
  if (nextListed_ < listed_.size()) {
    say("warning: --regions names frame " + std::to_string(listed_[nextListed_].first) +
        ", and the video's last is " + std::to_string(frames_ - 1) + ". Frames count from 0.");
  }
  if (const std::optional<std::uint64_t> frame = reader_->findings().reshapedAt) {
    say("warning: " + source.name() + ": its size or orientation changes at frame " + std::to_string(*frame) +
        ". As in FFmpeg, every frame is turned upright and scaled to the first one's size, in which regions "
        "count.");
  }
  if (const std::string doubt = reader_->doubt(); !doubt.empty())
    say("warning: " + source.name() + ": " + doubt + ". It may be damaged or cut short; keep it.");
  source.requireEndedWell();
  if (!gaps.empty())
    throw Failure(Status::InputOutput, source.name() + ": " + gaps + " Review " + output_ + ".");
}

}  // namespace chaoscrypt::apps::video
