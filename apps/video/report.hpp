// What a command tells of frames, pieces and times, a line at a time.
#pragma once

#include <cstdint>
#include <iostream>
#include <optional>
#include <string>

#include "shell/arguments.hpp"
#include "shell/console.hpp"
#include "shell/output_file.hpp"

namespace chaoscrypt::apps::video {

/// "frame 3" or "frames 3-7".
inline std::string rangeText(std::uint64_t first, std::uint64_t last, const std::string& noun = "frame") {
  if (first == last) return noun + ' ' + std::to_string(first);
  return noun + "s " + std::to_string(first) + "-" + std::to_string(last);
}

inline std::string countText(std::uint64_t count, const std::string& noun = "frame") {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// Such as "2.500 s".
inline std::string timeText(std::int64_t microseconds) {
  const std::string text = std::to_string(static_cast<double>(microseconds) / 1e6 + 0.0005);
  return text.substr(0, text.size() - 3) + " s";
}

/// "-", a pipe or a device, which is written to as the video goes.
inline bool isStream(const std::string& path) {
  return path == "-" || (access(path.c_str(), F_OK) == 0 && !isTaken(path));
}

/// Prints at once, for whoever follows a recording's log.
class Report {
 public:
  /// It prints nothing.
  Report() = default;
  /// To standard output, unless a result may be going there.
  explicit Report(const Arguments& arguments)
      : to_(isStream(arguments.text("output")) || isStream(arguments.text("report")) ? To::Errors
                                                                                     : To::Output) {}

  /// A log that cannot be written must not end a recording. It fails the run afterwards.
  void line(const std::string& text) const {
    if (to_ == To::Output) std::cout << printable(text) << '\n' << std::flush;
    if (to_ == To::Errors) say(text);
  }

 private:
  enum class To : std::uint8_t { Nowhere, Output, Errors };
  To to_ = To::Nowhere;
};

/// Prints remarks on consecutive frames as one line, such as "frames 3-7: no face found", and keeps only the
/// open one.
class FrameRemarks {
 public:
  explicit FrameRemarks(Report report) : report_(report) {}

  void add(std::uint64_t frame, const std::string& remark, std::uint64_t frames = 1) {
    if (frame != last_ + 1 || remark != remark_) flush();
    if (!first_) first_ = frame;
    last_ = frame + frames - 1;
    remark_ = remark;
    count_ += frames;
  }
  void flush() {
    if (first_) report_.line(rangeText(*first_, last_) + ": " + remark_);
    first_.reset();
  }
  std::uint64_t count() const { return count_; }

 private:
  Report report_;
  std::optional<std::uint64_t> first_;
  std::uint64_t last_ = 0;
  std::string remark_;
  std::uint64_t count_ = 0;
};

}  // namespace chaoscrypt::apps::video
