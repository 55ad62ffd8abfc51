// Messages, results and the progress bar.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// Standard output and standard error. Any thread may call these.
namespace chaoscrypt::apps {

/// A command's result, to standard output as it is. Throws if that fails.
void print(std::string_view text);

/// One line to standard error, after the program's name and made printable().
void say(std::string_view message);

/// While it exists, it keeps a copy of each line that its thread says. A thread has one at a time.
class Transcript {
 public:
  Transcript();
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;
  ~Transcript();

  std::vector<std::string> lines;
};

/// With control characters and stray bytes as \xNN, so that a file name cannot add a line or steer a
/// terminal.
std::string printable(std::string_view text);

/// "a, b and c".
std::string listText(const std::vector<std::string>& parts);

/// Such as "71.8 MB".
std::string sizeText(std::uint64_t bytes);

/// A bar below the messages, if standard error is a terminal. One exists at a time.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance();

 private:
  void draw() const;

  std::size_t total_;
  std::size_t done_ = 0;
  bool shown_;
};

}  // namespace chaoscrypt::apps
