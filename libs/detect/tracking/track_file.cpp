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
  TimedRegion region{index, index, {}};
  region.tracked.box.rect =
      roundedOutward(columns[2] - 1, columns[3] - 1, columns[2] + columns[4], columns[3] + columns[5]);
  const double id = columns[1];
  if (id >= 1 && id < 1e15 && id == std::floor(id)) region.tracked.track = static_cast<std::uint64_t>(id);
  return region;
}

void readWord(const std::string& word, TrackedBox& tracked) {
  const std::string name = word.substr(0, word.find('='));
  const std::string value = word.substr(std::min(name.size() + 1, word.size()));
  unsigned percent = 0;
  if (word == "oval") {
    tracked.box.shape = Shape::Oval;
  } else if (word == "keep") {
    tracked.box.kept = true;
  } else if (name == "margin" && readNumber(value, percent) && percent <= 100 * kMostMargin) {
    tracked.box.margin = percent / 100.0;
  } else if (name != "track" || !readNumber(value, tracked.track)) {
    refuse("after X,Y,W,H can come only oval, margin=PERCENT up to 400, track=NUMBER and keep.");
  }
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
  std::string rest = trimmed(line.substr(frames.size()), kBlank);
  // A rectangle can have blanks in it, and an x after one.
  for (std::size_t blank = 0; (blank = rest.find_last_of(kBlank)) != std::string::npos &&
                              g_ascii_isalpha(rest[blank + 1]) && g_ascii_tolower(rest[blank + 1]) != 'x';
       rest = trimmed(rest.substr(0, blank), kBlank))
    readWord(rest.substr(blank + 1), region.tracked);
  region.tracked.box.rect = parseRect(rest);
  if (region.tracked.box.margin > 0) outlineOf(region.tracked.box);  // It refuses one beyond any picture.
  return region;
}

std::string boxText(const TrackedBox& tracked) {
  const Box& box = tracked.box;
  return rectText(box.rect) + (box.shape == Shape::Oval ? " oval" : "") +
         (box.margin > 0 ? " margin=" + std::to_string(std::lround(100 * box.margin)) : "") +
         " track=" + std::to_string(tracked.track) + (box.kept ? " keep" : "") +
         (tracked.found ? "" : "  # guessed");
}

std::string framesText(std::uint64_t first, std::uint64_t last) {
  return std::to_string(first) + (first == last ? "" : '-' + std::to_string(last));
}

}  // namespace

FileError RegionLines::failure(const std::string& message) const {
  return {name_ + ", line " + std::to_string(number_), message, ErrorCode::BadArgument};
}

void RegionLines::settleKind(bool mot) {
  if (mot_.value_or(mot) != mot)
    refuse("MOT's lines and FRAME X,Y,W,H count frames differently. Keep to one kind in a file.");
  mot_ = mot;
}

RegionLines::Line RegionLines::parse(const std::string& line) {
  if (trimmed(line, " \t,;\"").empty()) return {};  // Also a spreadsheet's empty row.
  if (!mot_ && isMotHeading(line)) return {};
  if (line == "done") return {std::nullopt, UINT64_MAX};
  const std::string number = line.substr(0, line.find_first_not_of("0123456789"));
  if (std::uint32_t frame = 0;
      trimmed(line.substr(number.size()), " \t,") == "done" && readNumber(number, frame)) {
    settleKind(line.find(',') != std::string::npos);
    return {std::nullopt, std::uint64_t{frame} + (isMot() ? 0 : 1)};
  }
  const std::optional<std::vector<double>> columns = motColumns(line);
  TimedRegion region = columns ? motRegion(*columns) : ownRegion(line);
  settleKind(columns.has_value());
  region.line = number_;
  return {region, std::nullopt};
}

RegionLines::Line RegionLines::read(const std::string& line) {
  ++number_;
  try {
    return parse(trimmed(line.substr(0, line.find('#')), kBlank));
  } catch (const Error& error) {
    throw failure(error.what());
  }
}

TrackFile readTrackFile(const InputFile& file) {
  std::vector<TimedRegion> regions;
  RegionLines lines(file.name());
  for (const std::string& line : linesOf(textOf(file))) {
    if (std::optional<TimedRegion> region = lines.read(line).region) regions.push_back(std::move(*region));
  }
  if (regions.empty())
    throw FileError(file.name(), "lists no region, so nothing would be hidden.", ErrorCode::BadArgument);
  std::stable_sort(regions.begin(), regions.end(),
                   [](const TimedRegion& a, const TimedRegion& b) { return a.first < b.first; });
  return {std::move(regions), lines.isMot()};
}

std::string trackText(const TrackSummary& track, const std::vector<TimedRegion>& regions) {
  // A model's own name for a class must not start a line.
  std::string label = track.label;
  std::replace_if(
      label.begin(), label.end(), [](char letter) { return g_ascii_iscntrl(letter); }, ' ');
  std::string text = "\n# Track " + std::to_string(track.id) + ": " + label + ", found in " +
                     std::to_string(track.finds) + " of frames " + framesText(track.first, track.last) + '\n';
  for (const Gap& gap : track.gaps)
    text += "# Gap: " + framesText(gap.first, gap.last) + (gap.covered ? "\n" : ", NOT ALL COVERED\n");
  const auto differ = [](const TimedRegion& a, const TimedRegion& b) {
    return a.last + 1 != b.first || boxText(a.tracked) != boxText(b.tracked);
  };
  for (auto from = regions.begin(); from != regions.end();) {
    const auto change = std::adjacent_find(from, regions.end(), differ);
    const auto last = change == regions.end() ? change - 1 : change;
    text += framesText(from->first, last->last) + ' ' + boxText(from->tracked) + '\n';
    from = last + 1;
  }
  return text;
}

}  // namespace chaoscrypt::detect
