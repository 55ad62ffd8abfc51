#include "job/video/clock.hpp"

#include <array>
#include <charconv>
#include <chrono>
#include <ctime>
#include <regex>

#include "videoio/media.hpp"

namespace chaoscrypt::job::video {
namespace {

using videoio::kSecond;

/// The start of the year 4000, which leaves room to add any time of a recording.
constexpr std::int64_t kLatestClock = 64060588800 * kSecond;

}  // namespace

std::int64_t clockNow() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
}

// FFmpeg's parser takes a time without a zone for local, and the 30th of February for March.
std::optional<std::int64_t> parseClock(const std::string& text) {
  constexpr std::size_t kLongest = 64;
  static const std::regex kForm(R"((\d{4})-?(\d\d)-?(\d\d)[T ](\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)"
                                R"( ?(?:Z|UTC|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?))",
                                std::regex::icase);
  std::smatch parts;
  if (text.size() > kLongest || !std::regex_match(text, parts, kForm)) return std::nullopt;
  const auto number = [&parts](int part) { return parts[part].matched ? std::stoi(parts[part]) : 0; };
  std::tm date{};
  date.tm_year = number(1) - 1900;
  date.tm_mon = number(2) - 1;
  date.tm_mday = number(3);
  date.tm_hour = number(4);
  date.tm_min = number(5);
  date.tm_sec = number(6);
  const std::int64_t seconds = timegm(&date);  // It carries over what is out of range.
  if (date.tm_mon != number(2) - 1 || date.tm_mday != number(3) || date.tm_hour != number(4) ||
      date.tm_min != number(5))
    return std::nullopt;
  const std::int64_t offset = (number(9) * 60LL + number(10)) * (parts[8] == "-" ? -60 : 60);
  const std::int64_t clock =
      (seconds - offset) * kSecond + std::stoi((parts[7].str() + "000000").substr(0, 6));
  return clock >= 0 && clock < kLatestClock ? std::optional(clock) : std::nullopt;
}

std::string clockText(std::int64_t clock) {
  const std::time_t seconds = clock / kSecond;
  std::tm date{};
  gmtime_r(&seconds, &date);
  std::array<char, 32> text{};
  const std::size_t size = std::strftime(text.data(), text.size(), "%FT%T.", &date);
  return std::string(text.data(), size) + std::to_string(1000 + clock % kSecond / 1000).substr(1) + 'Z';
}

std::optional<std::int64_t> clockOf(const veiled_video::Piece& piece) {
  const std::string text = videoio::textOf(piece.container, kClockField);
  std::int64_t clock = -1;
  std::from_chars(text.data(), text.data() + text.size(), clock);
  return clock >= 0 && clock < kLatestClock ? std::optional(clock) : std::nullopt;
}

void setClock(veiled_video::Piece& piece, std::int64_t clock) {
  videoio::setText(piece.container, kClockField, std::to_string(clock));
}

}  // namespace chaoscrypt::job::video
