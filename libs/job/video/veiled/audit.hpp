// Opens the pieces of a veiled video that a range names, and keeps account of what is wrong with them.
#pragma once

#include "job/video/veiled/excerpt.hpp"
#include "job/video/veiled/piece_reader.hpp"

namespace chaoscrypt::job::video {

/// Gets each piece that opens, until the first fault or, for salvage, to the end.
using PieceSink = std::function<void(veiled_video::Piece&, Carried&)>;

/// Tells `run` each fault, and passes each piece through `excerpt` first. Throws if no piece opens.
Verdict audit(PieceReader& reader, const Opening& job, const Run& run, Excerpt& excerpt,
              const PieceSink& sink);

}  // namespace chaoscrypt::job::video
