#include "detect/tracking/track_file.hpp"

#include <glib.h>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include "chaoscrypt/growth.hpp"
#include "chaoscrypt/region_text.hpp"
#include "detect/labels/text_file.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr const char* kBlank = " \t";
constexpr std::size_t kMotColumns = 6;

[[noreturn]] void refuse(const std::string& message) {
  throw Error(ErrorCode::BadArgument, message);
}

template <class Number>
bool readNumber(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

std::string trimmed(const std::string& text, const char* ends) {
  const std::size_t first = text.find_first_not_of(ends);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(ends) + 1 - first);
}

/// The first six columns, if they are numbers. Between semicolons or tabs, a comma is a decimal point.
std::optional<std::vector<double>> motColumns(const std::string& line) {
  char separator = ' ';
  for (const char other : {',', '\t', ';'})
    separator = line.find(other) != std::string::npos ? other : separator;
  std::istringstream cells(line);
  std::vector<double> columns;
  for (std::string cell; columns.size() < kMotColumns && std::getline(cells, cell, separator);) {
    if (separator == ' ' && cell.empty()) continue;
    std::replace(cell.begin(), cell.end(), ',', '.');
    if (!readNumber(trimmed(cell, " \t\""), columns.emplace_back())) return std::nullopt;
  }
  return columns.size() == kMotColumns ? std::optional(columns) : std::nullopt;
}

/// A row that names MOT's columns. Throws for one that names others, such as a box's two corners.
bool isMotHeading(const std::string& line) {
  if (g_regex_match_simple(R"(^["<\s]*frame)", line.c_str(),
                           static_cast<GRegexCompileFlags>(G_REGEX_CASELESS | G_REGEX_RAW), {}) == 0)
    return false;
  if (g_regex_match_simple(R"(^(?:[^,;\t ]+[,;\t ]+){4}[^,;\t ]*w(?:idth)?\W*[,;\t ][^,;\t]*h(?:eight)?\b)",
                           line.c_str(), static_cast<GRegexCompileFlags>(G_REGEX_CASELESS | G_REGEX_RAW),
                           {}) == 0)
    refuse("the columns must be MOT's: frame,id,left,top,width,height.");
  return true;
}

TimedRegion motRegion(const std::vector<double>& columns) {
  const double frame = columns[0];
  if (!(frame >= 1 && frame < 1e15) || frame != std::floor(frame))
    refuse("MOT counts whole frames from 1. If this file counts from 0, add 1 to each.");
  if (!(columns[4] > 0 && columns[5] > 0)) refuse("a box's width and height must be above 0.");
  requirePixels(columns[2], columns[3], columns[2] + columns[4], columns[3] + columns[5]);
  // MOT counts pixels from 1 and most trackers from 0, so the box holds both readings.
  const auto index = static_cast<std::uint64_t>(frame) - 1;
  return {index, index,
          roundedOutward(columns[2] - 1, columns[3] - 1, columns[2] + columns[4], columns[3] + columns[5])};
}

TimedRegion ownRegion(const std::string& line) {
  const std::string frames = line.substr(0, line.find_first_of(kBlank));
  const std::size_t dash = frames.find('-');
  TimedRegion region;
  if (frames.size() == line.size() || !readNumber(frames.substr(0, dash), region.first) ||
      !readNumber(frames.substr(dash + 1), region.last) || region.last < region.first) {
    refuse(
        "write FRAME X,Y,W,H or FIRST-LAST X,Y,W,H, or MOT's frame,id,left,top,width,height. A heading "
        "starts with #.");
  }
  region.rect = parseRect(trimmed(line.substr(frames.size()), kBlank));
  return region;
}

std::string framesText(std::uint64_t first, std::uint64_t last) {
  return std::to_string(first) + (first == last ? "" : '-' + std::to_string(last));
}

}  // namespace

TrackFile readTrackFile(const InputFile& file) {
  std::vector<TimedRegion> regions;
  std::size_t number = 0;
  bool mot = false;
  for (const std::string& whole : linesOf(textOf(file))) {
    ++number;
    const std::string line = trimmed(whole.substr(0, whole.find('#')), kBlank);
    if (trimmed(line, " \t,;\"").empty()) continue;  // Also a spreadsheet's empty row.
    try {
      if (regions.empty() && isMotHeading(line)) continue;
      const std::optional<std::vector<double>> columns = motColumns(line);
      regions.push_back(columns ? motRegion(*columns) : ownRegion(line));
      if (regions.size() > 1 && mot != columns.has_value())
        refuse("MOT's lines and FRAME X,Y,W,H count frames differently. Keep to one kind in a file.");
      mot = columns.has_value();
      regions.back().line = number;
    } catch (const Error& error) {
      throw FileError(file.name() + ", line " + std::to_string(number), error.what(), error.code());
    }
  }
  if (regions.empty())
    throw FileError(file.name(), "lists no region, so nothing would be hidden.", ErrorCode::BadArgument);
  std::stable_sort(regions.begin(), regions.end(),
                   [](const TimedRegion& a, const TimedRegion& b) { return a.first < b.first; });
  return {std::move(regions), mot};
}

std::string trackText(const TrackSummary& track, const std::vector<FrameCover>& covers) {
  std::string text = "\n# Track " + std::to_string(track.id) + ": found in " + std::to_string(track.finds) +
                     " of frames " + framesText(track.first, track.last) + '\n';
  for (const Gap& gap : track.gaps)
    text += "# Gap: " + framesText(gap.first, gap.last) + (gap.covered ? "\n" : ", NOT ALL COVERED\n");
  for (auto from = covers.begin(); from != covers.end();) {
    const auto change = std::adjacent_find(from, covers.end(), [](const FrameCover& a, const FrameCover& b) {
      return a.frame + 1 != b.frame || !(a.cover.rect == b.cover.rect) || a.cover.found != b.cover.found;
    });
    const auto last = change == covers.end() ? change - 1 : change;
    text += framesText(from->frame, last->frame) + ' ' + rectText(from->cover.rect) +
            (from->cover.found ? "\n" : "  # guessed\n");
    from = last + 1;
  }
  return text;
}

}  // namespace chaoscrypt::detect
