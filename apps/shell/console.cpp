#include "shell/console.hpp"

#include <glib.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <mutex>

#include "shell/command.hpp"

namespace chaoscrypt::apps {
namespace {

/// The bytes of the UTF-8 character at the start of `text`, which is not empty; 0 if none starts there.
std::size_t characterBytes(std::string_view text) {
  if (text.front() == '\0') return 1;
  const gunichar character = g_utf8_get_char_validated(text.data(), static_cast<gssize>(text.size()));
  return g_unichar_validate(character) != 0 ? g_unichar_to_utf8(character, nullptr) : 0;
}

/// The last line of standard error.
class Screen {
 public:
  static Screen& get() {
    static Screen screen;
    return screen;
  }

  std::mutex& mutex() { return mutex_; }

  /// In one write, so that the lines of several processes do not mix.
  void show(const std::string& lines, const std::string& bar) {
    const std::string wipe = bar_.empty() ? "" : '\r' + std::string(bar_.size(), ' ') + '\r';
    std::fputs((wipe + lines + bar).c_str(), stderr);
    bar_ = bar;
  }
  void showAboveBar(const std::string& lines) { show(lines, std::string(bar_)); }

 private:
  std::mutex mutex_;
  std::string bar_;
};

Transcript*& ownTranscript() {
  thread_local Transcript* transcript = nullptr;
  return transcript;
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw systemFailure("standard output", "written");
}

Transcript::Transcript() {
  ownTranscript() = this;
}

Transcript::~Transcript() {
  ownTranscript() = nullptr;
}

void say(std::string_view message) {
  if (ownTranscript() != nullptr) ownTranscript()->lines.push_back(printable(message));
  const std::lock_guard lock(Screen::get().mutex());
  Screen::get().showAboveBar(program().name + ": " + printable(message) + '\n');
}

std::string printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string result;
  while (!text.empty()) {
    const auto first = static_cast<unsigned char>(text[0]);
    std::size_t size = characterBytes(text);
    const bool isC1Control = size == 2 && first == 0xc2 && static_cast<unsigned char>(text[1]) < 0xa0;
    if (size == 0 || first < 0x20 || first == 0x7f || isC1Control) {
      result += {'\\', 'x', kDigits[first >> 4], kDigits[first & 15]};
      size = 1;
    } else {
      result += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return result;
}

std::string listText(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts)
    text += (text.empty() ? "" : &part == &parts.back() ? " and " : ", ") + part;
  return text;
}

std::string sizeText(std::uint64_t bytes) {
  if (bytes < 1000) return std::to_string(bytes) + " bytes";
  constexpr std::array kUnits{" kB", " MB", " GB"};
  std::size_t unit = 0;
  for (; bytes >= 1000000 && unit + 1 < kUnits.size(); ++unit) bytes /= 1000;
  const std::uint64_t tenths = (bytes + 50) / 100;
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + kUnits.at(unit);
}

ProgressBar::ProgressBar(std::size_t total) : total_(total), shown_(total > 1 && isatty(STDERR_FILENO) != 0) {
  const std::lock_guard lock(Screen::get().mutex());
  draw();
}

ProgressBar::~ProgressBar() {
  const std::lock_guard lock(Screen::get().mutex());
  if (shown_) Screen::get().show("", "");
}

void ProgressBar::advance() {
  const std::lock_guard lock(Screen::get().mutex());
  ++done_;
  draw();
}

void ProgressBar::draw() const {
  if (!shown_) return;
  constexpr std::size_t kCells = 30;
  const std::size_t full = done_ * kCells / total_;
  Screen::get().show("", '[' + std::string(full, '#') + std::string(kCells - full, '.') + "] " +
                             std::to_string(done_) + '/' + std::to_string(total_));
}

}  // namespace chaoscrypt::apps
