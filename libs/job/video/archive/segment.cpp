#include "job/video/archive/segment.hpp"

#include <algorithm>
#include <array>

#include "files/path_text.hpp"
#include "job/video/clock.hpp"

namespace chaoscrypt::job::video::archive {
namespace {

constexpr std::string_view kTimeForm = "00000000T000000.000Z";
constexpr std::string_view kExtension = ".mp4";

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

}  // namespace

std::string Segment::pathIn(const std::string& folder) const {
  return inFolder(folder, state == State::Unfinished ? name + kUnfinishedExtension : name);
}

const char* nameOf(Outage::Cause cause) {
  constexpr std::array kNames{"unknown", "stopped", "killed", "lost", "silent", "behind", "full", "clock"};
  static_assert(kNames.size() == static_cast<int>(Outage::Cause::Clock) + 1);
  return kNames[static_cast<int>(cause)];
}

std::string segmentName(std::int64_t start, int attempt) {
  std::string name = clockText(start);
  name.erase(std::remove_if(name.begin(), name.end(), [](char c) { return c == '-' || c == ':'; }),
             name.end());
  return name.append(attempt > 1 ? '_' + std::to_string(attempt) : "").append(kExtension);
}

bool isSegmentName(std::string_view name) {
  if (name.size() < kTimeForm.size() + kExtension.size() ||
      name.substr(name.size() - kExtension.size()) != kExtension)
    return false;
  const std::string_view attempt =
      name.substr(kTimeForm.size(), name.size() - kTimeForm.size() - kExtension.size());
  return std::equal(kTimeForm.begin(), kTimeForm.end(), name.begin(),
                    [](char form, char c) { return form == '0' ? isDigit(c) : form == c; }) &&
         (attempt.empty() || (attempt[0] == '_' && std::all_of(attempt.begin() + 1, attempt.end(), isDigit)));
}

std::optional<std::int64_t> startOf(const std::string& name) {
  return isSegmentName(name) ? parseClock(name.substr(0, kTimeForm.size())) : std::nullopt;
}

}  // namespace chaoscrypt::job::video::archive
