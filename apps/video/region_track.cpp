#include "region_track.hpp"

#include <charconv>
#include <filesystem>
#include "chaoscrypt/region_text.hpp"

#include "shell/failure.hpp"

namespace chaoscrypt::apps::video {
namespace {

constexpr std::string_view kBlank = " \t\r";
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

/// Without its comment and outer blanks.
std::string_view contentOf(std::string_view line) {
  if (line.substr(0, kByteOrderMark.size()) == kByteOrderMark) line.remove_prefix(kByteOrderMark.size());
  line = line.substr(0, line.find('#'));
  line = line.substr(0, line.find_last_not_of(kBlank) + 1);
  return line.substr(std::min(line.size(), line.find_first_not_of(kBlank)));
}

bool readNumber(std::string_view text, std::uint64_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

RegionTrack::RegionTrack(std::string path) : path_(std::move(path)), file_(path_) {
  if (!file_) throw systemFailure(path_, "read");
  if (!std::filesystem::is_regular_file(path_))
    throw Failure(Status::Usage,
                  path_ + ": the regions are read twice, so they must be in an ordinary file.");
  advance();
  if (!next_) throw Failure(Status::Usage, path_ + ": lists no region, so nothing would be hidden.");
  while (next_) advance();
  file_.clear();
  file_.seekg(0);
  line_ = 0;
  advance();
}

void RegionTrack::advance() {
  for (std::string line; std::getline(file_, line);) {
    const std::string place = path_ + ", line " + std::to_string(++line_);
    const std::string_view text = contentOf(line);
    if (text.empty()) continue;
    const std::string_view frames = text.substr(0, text.find_first_of(kBlank));
    const std::size_t dash = frames.find('-');
    Entry entry;
    if (frames.size() == text.size() || !readNumber(frames.substr(0, dash), entry.first) ||
        !readNumber(dash == std::string_view::npos ? frames : frames.substr(dash + 1), entry.last) ||
        entry.last < entry.first) {
      throw Failure(Status::Usage, place + ": write FRAME X,Y,W,H or FIRST-LAST X,Y,W,H.");
    }
    if (next_ && entry.first < next_->first)
      throw Failure(Status::Usage,
                    place + ": the lines must be in order of their first frame; sort -n does that.");
    entry.rect = about(place, [&] { return parseRect(contentOf(text.substr(frames.size()))); });
    next_ = entry;
    return;
  }
  if (file_.bad()) throw systemFailure(path_, "read");
  next_.reset();
}

std::vector<Rect> RegionTrack::at(std::uint64_t frame) {
  for (; next_ && next_->first <= frame; advance()) active_.push_back(*next_);
  active_.erase(std::remove_if(active_.begin(), active_.end(),
                               [frame](const Entry& entry) { return entry.last < frame; }),
                active_.end());
  std::vector<Rect> rects;
  rects.reserve(active_.size());
  for (const Entry& entry : active_) rects.push_back(entry.rect);
  return rects;
}

std::optional<std::uint64_t> RegionTrack::unused() const {
  return next_ ? std::optional(next_->first) : std::nullopt;
}

}  // namespace chaoscrypt::apps::video
