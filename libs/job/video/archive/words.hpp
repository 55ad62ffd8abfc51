// The lines of an archive's own files: words with one space between them.
#pragma once

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <string>

#include "job/video/archive/segment.hpp"

namespace chaoscrypt::job::video::archive {

inline std::string lineOf(std::initializer_list<std::string_view> words) {
  std::string line;
  for (const std::string_view word : words) line.append(line.empty() ? "" : " ").append(word);
  return line;
}

/// Reads a line's words in turn. One that is not what is asked for fails the line.
class Words {
 public:
  explicit Words(std::string_view line) : rest_(line) {}

  std::string_view word() {
    const std::string_view word = rest_.substr(0, rest_.find(' '));
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    require(!word.empty());
    return word;
  }
  /// Not negative, and small enough to add to another.
  std::int64_t number() {
    const std::string_view digits = word();
    std::int64_t number = -1;
    const char* const end = std::from_chars(digits.begin(), digits.end(), number).ptr;
    require(end == digits.end() && number >= 0 && number < INT64_MAX / 4);
    return failed_ ? 0 : number;
  }
  std::string name() {
    const std::string_view name = word();
    require(isSegmentName(name));
    return std::string(name);
  }
  void require(bool condition) { failed_ = failed_ || !condition; }
  bool tookAll() const { return !failed_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool failed_ = false;
};

/// NAME START first|next.
inline std::string openingOf(const Segment& segment) {
  return lineOf({segment.name, std::to_string(segment.start), segment.continues ? "next" : "first"});
}

inline Segment readOpening(Words& words) {
  Segment segment{words.name(), words.number()};
  const std::string_view place = words.word();
  words.require(place == "first" || place == "next");
  segment.continues = place == "next";
  segment.end = segment.start;
  segment.state = Segment::State::Unfinished;
  return segment;
}

/// END BYTES DIGEST.
inline std::string closingOf(const Segment& segment) {
  return lineOf({std::to_string(segment.end), std::to_string(segment.bytes),
                 segment.digest.empty() ? "-" : std::string_view(segment.digest)});
}

inline void readClosing(Words& words, Segment& segment) {
  segment.end = words.number();
  segment.bytes = words.number();
  const std::string_view digest = words.word();
  segment.digest = digest == "-" ? "" : digest;
}

}  // namespace chaoscrypt::job::video::archive
