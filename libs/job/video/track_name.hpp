// The name by which a person chooses one track of a recording.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

namespace chaoscrypt::job::video {

struct TrackName {
  static constexpr std::size_t kSeriesDigits = 4;

  std::uint64_t track = 0;
  std::uint64_t part = 1;  ///< See TrackParts.
  /// Hexadecimal digits that tell apart recordings, each of which may count its tracks from 1. Or empty.
  std::string series{};

  /// Such as "7", "7.2" or "7.2-a3f9".
  std::string text() const;
  static std::optional<TrackName> parse(const std::string& text);

  /// A name without a series fits that track of any.
  bool fits(const TrackName& full) const {
    return track == full.track && part == full.part && (series.empty() || series == full.series);
  }
  bool operator<(const TrackName& other) const {
    return std::tie(series, track, part) < std::tie(other.series, other.track, other.part);
  }
};

/// The series that a number stands for.
std::string seriesOf(std::uint64_t number);

}  // namespace chaoscrypt::job::video
