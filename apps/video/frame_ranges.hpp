// Words ranges of frames.
#pragma once

#include <cstdint>
#include <iostream>
#include <optional>
#include <string>

namespace chaoscrypt::apps::video {

/// "frame 3" or "frames 3-7".
inline std::string rangeText(std::uint64_t first, std::uint64_t last) {
  if (first == last) return "frame " + std::to_string(first);
  return "frames " + std::to_string(first) + "-" + std::to_string(last);
}

inline std::string countText(std::uint64_t frames) {
  return std::to_string(frames) + (frames == 1 ? " frame" : " frames");
}

/// At once, for whoever follows a recording's log.
inline void printLine(const std::string& line) {
  std::cout << line << '\n' << std::flush;
}

/// Prints remarks on consecutive frames as one line, such as "frames 3-7: no face found", and keeps only the
/// open one.
class FrameRemarks {
 public:
  void add(std::uint64_t frame, const std::string& remark) {
    if (frame != last_ + 1 || remark != remark_) flush();
    if (!first_) first_ = frame;
    last_ = frame;
    remark_ = remark;
    ++count_;
  }
  void flush() {
    if (first_) printLine(rangeText(*first_, last_) + ": " + remark_);
    first_.reset();
  }
  std::uint64_t count() const { return count_; }

 private:
  std::optional<std::uint64_t> first_;
  std::uint64_t last_ = 0;
  std::string remark_;
  std::uint64_t count_ = 0;
};

}  // namespace chaoscrypt::apps::video
