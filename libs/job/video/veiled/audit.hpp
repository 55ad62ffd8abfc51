// Opens the pieces of one recording that a range names, and keeps account of what is wrong with them.
#pragma once

#include "job/video/opening.hpp"
#include "job/video/sequence_check.hpp"
#include "job/video/veiled/excerpt.hpp"
#include "job/video/veiled/range_reader.hpp"

namespace chaoscrypt::job::video {

/// The times that were asked for, as a piece's label counts.
struct Asked {
  std::optional<std::int64_t> from;
  std::optional<std::int64_t> to;

  bool holds(std::int64_t time) const { return time >= from.value_or(time) && (!to || time < *to); }
};

struct Opened {
  veiled_video::Piece piece;
  Carried carried;
  Asked asked;
};

class Audit {
 public:
  /// `first` is the take's first file. It tells `run` each fault.
  Audit(Recording first, const Take& take, const Opening& job, const Run& run, Excerpt::Use use,
        Packets packets);
  Audit(const Audit&) = delete;
  Audit& operator=(const Audit&) = delete;

  /// Each piece that opens, as the Excerpt leaves it, until the first fault or, for salvage, to the end.
  std::optional<Opened> next();
  /// Once there are no more. Throws if none has opened.
  Verdict finish();

  /// The file that is being read.
  const Recording& recording() const { return reader_.recording(); }
  const Excerpt& excerpt() const { return excerpt_; }

 private:
  void fault(const veiled_video::Run& run, Notice::Kind kind);
  void settleCutPart(bool atEdge);
  std::optional<veiled_video::Piece> open(Carried& carried);
  void note(const veiled_video::Piece& piece);
  void changed(const veiled_video::Run& run);

  const OpenOptions& options_;
  const Keyring& keys_;
  const Run& run_;
  bool takesAny_;
  PieceReader reader_;
  RangeReader range_;
  Excerpt excerpt_;
  FrameRemarks remarks_;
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

}  // namespace chaoscrypt::job::video
