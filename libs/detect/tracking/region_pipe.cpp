#include "detect/tracking/region_pipe.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <array>

namespace chaoscrypt::detect {
namespace {

constexpr std::size_t kLongestLine = 1 << 16;

}  // namespace

bool isRegionPipe(const std::string& path) {
  struct stat status {};
  if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) != 0) return false;
  return !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

RegionPipe::RegionPipe(const std::string& path)
    : name_(inputName(path)),
      pipe_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                        : open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)),
      lines_(name_) {
  if (!pipe_.isOpen()) throw systemFailure(name_, "read");
}

bool RegionPipe::listen(int milliseconds) {
  pollfd wanted{pipe_.number(), POLLIN, 0};
  if (ended_ || poll(&wanted, 1, milliseconds) <= 0) return false;
  std::array<char, kLongestLine> bytes{};
  const ssize_t count = ::read(pipe_.number(), bytes.data(), bytes.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return false;
  try {
    if (count < 0) throw systemFailure(name_, "read");
    unread_.append(bytes.data(), static_cast<std::size_t>(count));
    takeLines();
    if (count > 0) return true;
    ended_ = true;
    // A box that is cut off may have lost its last digits, and a writer that says "done" has not got so far.
    if (!unread_.empty()) {
      const RegionLines::Line line = lines_.read(unread_);
      if (line.region) throw lines_.failure("it has no line end, so it may be cut short.");
      take(line);
    }
    if (!saysDone_) completeBefore_ = std::max(completeBefore_, lastLineEnd_);
  } catch (const FileError& error) {
    ended_ = true;
    fault_ = error;
  }
  return true;
}

void RegionPipe::takeLines() {
  std::size_t start = 0;
  for (std::size_t end = 0; (end = unread_.find_first_of("\r\n", start)) != std::string::npos;
       start = end + 1) {
    const bool endsPair = end == start && afterReturn_ && unread_[end] == '\n';
    afterReturn_ = unread_[end] == '\r';
    if (!std::exchange(begun_, true) && unread_.rfind("\xef\xbb\xbf", 0) == 0) start = 3;
    if (!endsPair) take(lines_.read(unread_.substr(start, end - start)));
  }
  unread_.erase(0, start);
  if (unread_.size() > kLongestLine)
    throw FileError(name_, "has a line that is too long for a region.", ErrorCode::BadArgument);
}

void RegionPipe::take(const RegionLines::Line& line) {
  if (line.doneBefore) {
    saysDone_ = true;
    completeBefore_ = std::max(completeBefore_, *line.doneBefore);
  }
  if (!line.region) return;
  if (line.region->first < completeBefore_) {
    // Nothing that the writer has said of its frames holds, then.
    completeBefore_ = 0;
    throw lines_.failure(
        "its frame has passed. A pipe's lines must be in the order of their frames, and a file's need not.");
  }
  completeBefore_ = line.region->first;
  lastLineEnd_ = std::max(line.region->last, line.region->last + 1);
  regions_.push_back(*line.region);
}

}  // namespace chaoscrypt::detect
