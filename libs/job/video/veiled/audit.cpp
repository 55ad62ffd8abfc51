#include "job/video/veiled/audit.hpp"

#include "job/video/opening.hpp"
#include "job/video/sequence_check.hpp"
#include "job/video/veiled/piece_output.hpp"

namespace chaoscrypt::job::video {
namespace {

using veiled_video::Label;
using Kind = Notice::Kind;
using Holds = veiled_video::Run::Holds;

/// The runs from the last entry at or before a range's start, up to the piece that reaches its end. Only
/// labels are read.
class RangeReader {
 public:
  RangeReader(PieceReader& reader, const OpenOptions& options)
      : reader_(reader), from_(options.from), to_(options.to) {
    if (options.hasRange()) findStart();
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
    throw FileError(reader_.recording().name,
                    "holds " + videoio::timeText(first->start) + " to " + videoio::timeText(last.end) +
                        " of its recording, and nothing between the times that were asked for.",
                    ErrorCode::BadArgument);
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
  Audit(PieceReader& reader, const Opening& job, const Run& run)
      : reader_(reader),
        job_(job),
        run_(run),
        takesAny_(job.options.extent == Extent::Excerpt || job.options.hasRange()),
        remarks_(run),
        range_(reader, job.options) {}

  Verdict run(Excerpt& excerpt, const PieceSink& sink) {
    const bool salvage = job_.options.salvage;
    while (std::optional<Carried> carried = range_.next()) {
      std::optional<veiled_video::Piece> piece = open(*carried);
      if (!salvage && pieces_ == Attempts::kEnough) attempts_.explain(reader_.recording().name);
      if (!piece || (!salvage && !(verdict_.sound && sequence_.isUnbroken()))) continue;
      excerpt.add(*piece);
      verdict_.trimmed = verdict_.trimmed || piece->container.count(veiled_video::kTrimmed) > 0;
      sink(*piece, *carried);
    }
    finish();
    verdict_.start = excerpt.start();
    verdict_.end = excerpt.end();
    if (!verdict_.hasStart || !verdict_.hasEnd) verdict_.frames = excerpt.frames();
    return verdict_;
  }

 private:
  void fault(const veiled_video::Run& run, Kind kind) {
    remarks_.add(kind, run.firstFrame, run.frames);
    verdict_.sound = false;
  }

  /// A cut between key frames leaves part of a piece at either end. Whether that is so shows only later.
  void settleCutPart(bool atEdge) {
    if (cutPart_ && atEdge) remarks_.add(Kind::CutFromPiece, cutPart_->firstFrame, cutPart_->frames);
    if (cutPart_ && !atEdge) fault(*cutPart_, Kind::PartOfPiece);
    cut_ = cut_ || (cutPart_ && atEdge);
    cutPart_.reset();
  }

  std::optional<veiled_video::Piece> open(Carried& carried) {
    const veiled_video::Run& run = carried.run;
    const bool first = std::exchange(atStart_, false);
    settleCutPart(std::exchange(cutPartLeads_, false) && carried.label && carried.label->index > 0);
    switch (run.holds) {
      case Holds::Nothing:
        reader_.recording().sidecar ? changed(run) : fault(run, Kind::NotEncrypted);
        return std::nullopt;
      case Holds::Part:
        cutPartLeads_ = first && !run.hasStart;
        cutPart_ = std::move(carried.run);
        return std::nullopt;
      case Holds::Piece:
        break;
    }
    const std::uint64_t position = range_.skipped() + pieces_++;
    try {
      veiled_video::Piece piece = job_.keys.tryEach([&](const Opener& opener) {
        return veiled_video::openPiece(opener, run.sealed, job_.options.context);
      });
      note(piece);
      sequence_.add(position, {piece.recording, piece.label.index, piece.label.last});
      if (carried.shows && (piece.shown != run.shown || reader_.recording().showsMore())) changed(run);
      return piece;
    } catch (const Error& error) {
      fault(run, attempts_.failed(error));
      return std::nullopt;
    }
  }

  void note(const veiled_video::Piece& piece) {
    const bool heedsMarks = job_.options.extent != Extent::Whole;
    if (!attempts_.anyOpened()) {
      verdict_.firstPiece = piece.label.index;
      verdict_.hasStart = piece.label.index == 0;
      needed_.start = !heedsMarks || piece.container.count(veiled_video::kStartsFile) == 0;
    }
    attempts_.succeeded();
    verdict_.lastPiece = piece.label.index;
    verdict_.hasEnd = piece.label.last;
    verdict_.frames += piece.label.frames;
    needed_.end = !heedsMarks || piece.container.count(veiled_video::kEndsFile) == 0;
  }

  void changed(const veiled_video::Run& run) {
    remarks_.add(Kind::ShownChanged, run.firstFrame, run.frames);
    verdict_.asPainted = false;
  }

  void finish() {
    const Recording& recording = reader_.recording();
    attempts_.explain(recording.name);
    if (!attempts_.anyOpened()) {
      throw FileError(
          recording.name,
          "damaged: it is veiled, but holds no whole piece. Cut a veiled video only at key frames.",
          ErrorCode::Damaged);
    }
    settleCutPart(cutPart_ && !cutPart_->hasEnd && !verdict_.hasEnd);
    remarks_.flush();
    const std::vector<Notice> faults =
        sequence_.faults(takesAny_ ? SequenceCheck::Ends{false, false} : needed_);
    for (const Notice& fault : faults) run_.tell(fault);
    const bool soundExcerpt = verdict_.sound && sequence_.faults({false, false}).empty();
    verdict_.sound = verdict_.sound && faults.empty() && (takesAny_ || !cut_) &&
                     !(verdict_.trimmed && job_.options.extent == Extent::Whole);
    verdict_.onlyCutShort = soundExcerpt && !verdict_.sound;
  }

  PieceReader& reader_;
  const Opening& job_;
  const Run& run_;
  bool takesAny_;
  FrameRemarks remarks_;
  RangeReader range_;
  Attempts attempts_;
  SequenceCheck sequence_{"piece"};
  SequenceCheck::Ends needed_{true, true};
  std::uint64_t pieces_ = 0;
  bool atStart_ = true;
  std::optional<veiled_video::Run> cutPart_;
  bool cutPartLeads_ = false;
  bool cut_ = false;
  Verdict verdict_;
};

}  // namespace

Verdict audit(PieceReader& reader, const Opening& job, const Run& run, Excerpt& excerpt,
              const PieceSink& sink) {
  return Audit(reader, job, run).run(excerpt, sink);
}

}  // namespace chaoscrypt::job::video
