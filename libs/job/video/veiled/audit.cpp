#include "job/video/veiled/audit.hpp"

namespace chaoscrypt::job::video {

using Kind = Notice::Kind;
using Holds = veiled_video::Run::Holds;

Audit::Audit(Recording first, const Take& take, const Opening& job, const Run& run, Excerpt::Use use,
             Packets packets)
    : options_(take.options),
      keys_(job.keys),
      run_(run),
      takesAny_(options_.extent == Extent::Excerpt || options_.hasRange()),
      reader_(std::move(first), {take.files.begin() + 1, take.files.end()}, job.source, packets),
      range_(reader_, options_),
      excerpt_(options_, use),
      remarks_(run) {}

std::optional<Opened> Audit::next() {
  while (std::optional<Carried> carried = range_.next()) {
    std::optional<veiled_video::Piece> piece = open(*carried);
    if (!options_.salvage && pieces_ == Attempts::kEnough) attempts_.explain(reader_.recording().name);
    if (!piece || (!options_.salvage && !(verdict_.sound && sequence_.isUnbroken()))) continue;
    excerpt_.add(*piece);
    verdict_.trimmed = verdict_.trimmed || piece->container.count(veiled_video::kTrimmed) > 0;
    return Opened{std::move(*piece), std::move(*carried), {options_.from, options_.to}};
  }
  return std::nullopt;
}

void Audit::fault(const veiled_video::Run& run, Kind kind) {
  remarks_.add(kind, run.firstFrame, run.frames);
  verdict_.sound = false;
}

/// A cut between key frames leaves part of a piece at either end. Whether that is so shows only later.
void Audit::settleCutPart(bool atEdge) {
  if (cutPart_ && atEdge) remarks_.add(Kind::CutFromPiece, cutPart_->firstFrame, cutPart_->frames);
  if (cutPart_ && !atEdge) fault(*cutPart_, Kind::PartOfPiece);
  cut_ = cut_ || (cutPart_ && atEdge);
  cutPart_.reset();
}

std::optional<veiled_video::Piece> Audit::open(Carried& carried) {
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
    veiled_video::Piece piece = tryKeys(keys_, verdict_, [&](const Opener& opener) {
      return veiled_video::openPiece(opener, run.sealed, options_.context);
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

void Audit::note(const veiled_video::Piece& piece) {
  const bool heedsMarks = options_.extent != Extent::Whole;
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

void Audit::changed(const veiled_video::Run& run) {
  remarks_.add(Kind::ShownChanged, run.firstFrame, run.frames);
  verdict_.asPainted = false;
}

Verdict Audit::finish() {
  const Recording& recording = reader_.recording();
  attempts_.explain(recording.name);
  if (!attempts_.anyOpened()) {
    throw FileError(recording.name,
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
                   !(verdict_.trimmed && options_.extent == Extent::Whole);
  verdict_.onlyCutShort = soundExcerpt && !verdict_.sound;
  verdict_.start = excerpt_.start();
  verdict_.end = excerpt_.end();
  if (!verdict_.hasStart || !verdict_.hasEnd) verdict_.frames = excerpt_.frames();
  return verdict_;
}

}  // namespace chaoscrypt::job::video
