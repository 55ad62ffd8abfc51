#include "veiled/audit.hpp"

#include "opening.hpp"
#include "sequence_check.hpp"
#include "veiled/piece_output.hpp"

namespace chaoscrypt::apps::video {
namespace {

using veiled_video::Label;
using veiled_video::Run;

/// The runs from the last entry at or before --from, up to the piece that reaches --to. Only labels are read.
class RangeReader {
 public:
  RangeReader(PieceReader& reader, const Arguments& arguments)
      : reader_(reader), from_(timeOption(arguments, "from")), to_(timeOption(arguments, "to")) {
    if (hasRange(arguments)) findStart();
  }

  std::optional<Carried> next() {
    if (ended_) return std::nullopt;
    std::optional<Carried> carried = held_.empty() ? reader_.next() : std::move(held_.front());
    if (!held_.empty()) held_.pop_front();
    ended_ = carried && carried->label && to_ && carried->label->end >= *to_;
    return carried;
  }
  /// The whole pieces that it has passed over.
  std::uint64_t skipped() const { return skipped_; }
  bool reachedTo() const { return ended_; }

 private:
  void findStart() {
    std::optional<Label> first;
    Label last;
    std::uint64_t pieces = 0;
    while (std::optional<Carried> carried = reader_.next()) {
      const std::optional<Label> label = carried->label;
      if (label && label->entry && from_ && *label->entry <= *from_) {
        held_.clear();
        skipped_ = pieces;
      }
      held_.push_back(std::move(*carried));
      if (!label) continue;
      ++pieces;
      last = *label;
      first = first.value_or(last);
      if ((!from_ || last.end > *from_) && (!to_ || first->start < *to_)) return;
    }
    if (!first) return;
    throw Failure(Status::Usage, reader_.recording().name + ": holds " + timeText(first->start) + " to " +
                                     timeText(last.end) +
                                     " of its recording, and nothing between --from and --to.");
  }

  PieceReader& reader_;
  std::optional<std::int64_t> from_;
  std::optional<std::int64_t> to_;
  std::deque<Carried> held_;
  std::uint64_t skipped_ = 0;
  bool ended_ = false;
};

class Audit {
 public:
  Audit(PieceReader& reader, const Arguments& arguments, const Keyring& keys, Report report)
      : reader_(reader),
        arguments_(arguments),
        keys_(keys),
        report_(report),
        remarks_(report),
        range_(reader, arguments) {}

  Verdict run(const PieceSink& sink) {
    const bool salvage = arguments_.has("salvage");
    while (std::optional<Carried> carried = range_.next()) {
      std::optional<veiled_video::Piece> piece = open(*carried);
      if (!salvage && pieces_ == Opening::kAttempts) opening_.explain();
      if (piece && (salvage || (verdict_.sound && sequence_.isUnbroken()))) sink(*piece, *carried);
    }
    return finish();
  }

 private:
  void fault(const Run& run, const std::string& remark) {
    remarks_.add(run.firstFrame, remark, run.frames);
    verdict_.sound = false;
  }

  /// A cut between key frames leaves part of a piece at either end. Whether that is so shows only later.
  void settleCutPart(bool atEdge) {
    if (cutPart_ && atEdge)
      remarks_.add(cutPart_->firstFrame, "cut from the rest of their piece; not verified or restored",
                   cutPart_->frames);
    if (cutPart_ && !atEdge) fault(*cutPart_, "only part of a piece");
    cutPart_.reset();
  }

  std::optional<veiled_video::Piece> open(Carried& carried) {
    const Run& run = carried.run;
    const bool first = std::exchange(atStart_, false);
    settleCutPart(std::exchange(cutPartLeads_, false) && carried.label && carried.label->index > 0);
    switch (run.holds) {
      case Run::Holds::Nothing:
        if (reader_.recording().sidecar) {
          changed(run);
        } else {
          fault(run, "not encrypted");
        }
        return std::nullopt;
      case Run::Holds::Part:
        cutPartLeads_ = first && !run.hasStart;
        cutPart_ = std::move(carried.run);
        return std::nullopt;
      case Run::Holds::Piece:
        break;
    }
    const std::uint64_t position = range_.skipped() + pieces_++;
    try {
      veiled_video::Piece piece = keys_.tryEach([&](const Opener& opener) {
        return veiled_video::openPiece(opener, run.sealed, arguments_.text("context"));
      });
      if (!opening_.anyOpened()) verdict_.first = piece.label;
      opening_.succeeded();
      verdict_.last = piece.label;
      verdict_.frames += piece.label.frames;
      sequence_.add(position, {piece.recording, piece.label.index, piece.label.last});
      if (carried.shows && piece.shown != run.shown) changed(run);
      return piece;
    } catch (const Error& error) {
      fault(run, opening_.failed(reader_.recording().name, error));
      return std::nullopt;
    }
  }

  void changed(const Run& run) {
    remarks_.add(run.firstFrame, "what shows was changed", run.frames);
    verdict_.asPainted = false;
  }

  Verdict finish() {
    const Recording& recording = reader_.recording();
    opening_.explain();
    if (!opening_.anyOpened()) {
      throw Failure(Status::Damaged, recording.name +
                                         ": damaged: it is veiled, but holds no whole piece. "
                                         "Cut a veiled video only at key frames.");
    }
    settleCutPart(cutPart_ && !cutPart_->hasEnd && !verdict_.last.last);
    remarks_.flush();
    std::vector<std::string> faults = sequence_.faults(!arguments_.has("whole"));
    // A tool that cuts a video leaves a sound file.
    if (const std::string doubt =
            recording.video && !recording.sidecar && !verdict_.last.last && !range_.reachedTo()
                ? recording.video->doubt()
                : "";
        !doubt.empty())
      faults.push_back("missing: the end, as " + doubt);
    for (const std::string& line : faults) report_.line(line);
    verdict_.sound = verdict_.sound && faults.empty();
    return verdict_;
  }

  PieceReader& reader_;
  const Arguments& arguments_;
  const Keyring& keys_;
  Report report_;
  FrameRemarks remarks_;
  RangeReader range_;
  Opening opening_;
  SequenceCheck sequence_{"piece"};
  std::uint64_t pieces_ = 0;
  bool atStart_ = true;
  std::optional<Run> cutPart_;
  bool cutPartLeads_ = false;
  Verdict verdict_;
};

}  // namespace

std::string Verdict::text() const {
  const std::string state =
      asPainted ? "in order and unchanged." : "in order and unchanged, but not what shows of them.";
  if (isWhole()) return countText(frames) + ", complete, " + state;
  const char* const lacks = first.index == 0 ? "its end" : last.last ? "its start" : "its start and its end";
  return "an excerpt, from " + timeText(first.start) + " to " + timeText(last.end) +
         " of the recording, without " + lacks + ": " + rangeText(first.index, last.index, "piece") + ", " +
         countText(frames) + ", " + state;
}

Verdict audit(PieceReader& reader, const Arguments& arguments, const Keyring& keys, Report report,
              const PieceSink& sink) {
  return Audit(reader, arguments, keys, report).run(sink);
}

}  // namespace chaoscrypt::apps::video
