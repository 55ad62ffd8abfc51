#include "job/video/track_name.hpp"

#include <sstream>

namespace chaoscrypt::job::video {

std::string TrackName::text() const {
  return std::to_string(track) + (part > 1 ? '.' + std::to_string(part) : "") +
         (series.empty() ? "" : '-' + series);
}

std::optional<TrackName> TrackName::parse(const std::string& text) {
  TrackName name;
  std::istringstream words(text);
  words >> name.track;
  if (words.peek() == '.') words.ignore() >> name.part;
  if (words.peek() == '-') words.ignore() >> name.series;
  const bool fits =
      name.series.empty() || (name.series.size() == kSeriesDigits &&
                              name.series.find_first_not_of("0123456789abcdef") == std::string::npos);
  return fits && name.track > 0 && name.text() == text ? std::optional(name) : std::nullopt;
}

std::string seriesOf(std::uint64_t number) {
  std::string series;
  for (; series.size() < TrackName::kSeriesDigits; number /= 16) series += "0123456789abcdef"[number % 16];
  return series;
}

}  // namespace chaoscrypt::job::video
