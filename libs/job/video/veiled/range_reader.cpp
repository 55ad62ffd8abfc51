#include "job/video/veiled/range_reader.hpp"

namespace chaoscrypt::job::video {

using veiled_video::Label;

RangeReader::RangeReader(PieceReader& reader, const OpenOptions& options)
    : reader_(reader), from_(options.from), to_(options.to) {
  if (options.hasRange()) findStart();
}

std::optional<Carried> RangeReader::next() {
  if (ended_) return std::nullopt;
  std::optional<Carried> carried = held_.empty() ? reader_.next() : std::move(held_.front());
  if (!held_.empty()) held_.pop_front();
  ended_ = carried && carried->label && to_ && carried->label->end >= *to_;
  return carried;
}

void RangeReader::findStart() {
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

}  // namespace chaoscrypt::job::video
