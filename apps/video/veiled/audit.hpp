// Opens the pieces of a veiled video that --from and --to name, and keeps account of what is wrong with them.
#pragma once

#include <functional>

#include "chaoscrypt/keyring.hpp"
#include "report.hpp"
#include "veiled/piece_reader.hpp"

namespace chaoscrypt::apps::video {

struct Verdict {
  veiled_video::Label first;
  veiled_video::Label last;
  std::uint64_t frames = 0;
  bool sound = true;      ///< The sealed pieces are unchanged, in order, and have no hole between them.
  bool asPainted = true;  ///< What shows is unchanged too.

  bool isWhole() const { return sound && first.index == 0 && last.last; }
  /// Such as "45 frames, complete, in order and unchanged."
  std::string text() const;
};

/// Gets each piece that opens, until the first fault or, with --salvage, to the end.
using PieceSink = std::function<void(veiled_video::Piece&, Carried&)>;

/// Prints each fault. Throws if no piece opens.
Verdict audit(PieceReader& reader, const Arguments& arguments, const Keyring& keys, Report report,
              const PieceSink& sink);

inline bool hasRange(const Arguments& arguments) {
  return arguments.has("from") || arguments.has("to");
}

}  // namespace chaoscrypt::apps::video
