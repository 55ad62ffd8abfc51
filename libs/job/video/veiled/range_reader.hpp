// Reads only the pieces that a range needs, by their labels.
#pragma once

#include "job/video/open.hpp"
#include "job/video/veiled/piece_reader.hpp"

namespace chaoscrypt::job::video {

/// The runs from the last entry at or before a range's start, up to the piece that reaches its end.
class RangeReader {
 public:
  RangeReader(PieceReader& reader, const OpenOptions& options);

  std::optional<Carried> next();
  /// The whole pieces that it has passed over.
  std::uint64_t skipped() const { return skipped_; }

 private:
  void findStart();

  PieceReader& reader_;
  std::optional<std::int64_t> from_;
  std::optional<std::int64_t> to_;
  std::deque<Carried> held_;
  std::uint64_t skipped_ = 0;
  bool ended_ = false;
};

}  // namespace chaoscrypt::job::video
