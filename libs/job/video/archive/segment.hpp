// What an archive, the folder that a recorder writes, consists of. Times are microseconds of UTC since 1970.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace chaoscrypt::job::video::archive {

/// No segment is asked to be longer, which bounds a search without an index.
inline constexpr std::int64_t kLongestSegment = 3600'000'000;

/// A segment's name ends in this while it is written.
inline constexpr const char* kUnfinishedExtension = ".part";

struct Span {
  std::optional<std::int64_t> from;
  std::optional<std::int64_t> to;

  /// Whether it shares a moment with the time from `start` up to `end`.
  bool meets(std::int64_t start, std::int64_t end) const {
    return (!to || start < *to) && (!from || end > *from);
  }
};

struct Segment {
  enum class State : std::uint8_t {
    Finished,
    Recovered,   ///< The recorder was stopped by force, and its next run closed this.
    Unfinished,  ///< It is being written, or waits for that next run.
    Found,       ///< In the folder, when the index was lost. It has no digest.
  };

  std::string name;
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::uint64_t bytes = 0;
  std::string digest{};    ///< SHA-256, in hexadecimal.
  bool continues = false;  ///< It is of one recording with the segment before it.
  State state = State::Finished;

  /// Its last piece need not say that the file ends there.
  bool mayBeCutShort() const { return state != State::Finished; }
  /// Where it lies in this folder.
  std::string pathIn(const std::string& folder) const;
};

/// A time without footage.
struct Outage {
  enum class Cause : std::uint8_t {
    Unknown,
    Stopped,  ///< The recorder was told to.
    Killed,   ///< The recorder ended without closing its segment.
    Lost,     ///< The connection ended.
    Silent,   ///< The connection stayed, and no pictures came.
    Behind,   ///< The recorder could not keep up.
    Full,     ///< The disk was.
    Clock,    ///< Nothing is missing: the recorder's clock was set, so `end` can lie before `start`.
  };

  std::int64_t start = 0;
  std::optional<std::int64_t> end;  ///< None while it lasts.
  Cause cause = Cause::Unknown;
};

/// The index's word for it.
const char* nameOf(Outage::Cause cause);

/// Such as 20261231T064650.120Z.mp4. From the second `attempt` on, the name has that number too.
std::string segmentName(std::int64_t start, int attempt = 1);
/// Whether it has that form, and so is no path.
bool isSegmentName(std::string_view name);
/// To a millisecond. None for another name.
std::optional<std::int64_t> startOf(const std::string& name);

}  // namespace chaoscrypt::job::video::archive
