#include "job/video/archive/archive.hpp"

#include <algorithm>
#include <filesystem>

#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "job/video/archive/checkpoint.hpp"
#include "videoio/demuxer.hpp"

namespace chaoscrypt::job::video::archive {
namespace {

/// Segments that lie closer together than this are taken for one recording.
constexpr std::int64_t kSeam = videoio::kSecond / 3;

/// None where it is lost or damaged.
std::optional<Index> readIndex(const std::string& folder) try {
  const std::string path = inFolder(folder, kIndexName);
  if (!isFile(path)) return std::nullopt;
  return Index::parse(ByteSpan(InputFile(path).contents()).text(), Index::Chain::Skipped);
} catch (const Error& error) {
  if (error.code() != ErrorCode::Damaged) throw;
  return std::nullopt;
}

/// A file that cannot be read is listed all the same, so that whoever asks for its time is told.
void measure(Segment& segment, const std::string& folder) try {
  segment.end = segment.start + 1;
  segment.bytes = InputFile(segment.pathIn(folder)).size();
  videoio::SourceOptions options;
  options.packetsOnly = true;
  segment.end += std::clamp<std::int64_t>(videoio::Demuxer(segment.pathIn(folder), options).length(), 0,
                                          2 * kLongestSegment);
} catch (const FileError&) {
  return;
}

/// The part of a listing that a span meets.
template <class Segments>
Listing within(const Span& span, const Segments& segments, const std::vector<Outage>& outages) {
  Listing listing;
  std::copy_if(segments.begin(), segments.end(), std::back_inserter(listing.segments),
               [&span](const Segment& segment) { return span.meets(segment.start, segment.end); });
  std::copy_if(outages.begin(), outages.end(), std::back_inserter(listing.outages),
               [&span](const Outage& outage) {
                 const std::int64_t end = outage.end.value_or(INT64_MAX);
                 return span.meets(std::min(outage.start, end), std::max(outage.start, end));
               });
  return listing;
}

}  // namespace

std::vector<std::string> namesIn(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    names.push_back(entry->path().filename());
  if (error) throw FileError(folder, "cannot be read: " + error.message() + '.');
  std::sort(names.begin(), names.end());
  return names;
}

Listing list(const Index& index, const Span& span) {
  Listing listing = within(span, index.kept, index.outages);
  if (index.unfinished && span.meets(index.unfinished->start, index.unfinished->end))
    listing.segments.push_back(*index.unfinished);
  if (index.lasting && span.meets(index.lasting->start, INT64_MAX)) listing.outages.push_back(*index.lasting);
  if (index.deleted.empty()) return listing;
  const std::int64_t until = index.deleted.back().end;
  if (span.meets(index.deleted.front().start, until)) listing.deletedUntil = until;
  const auto isPast = [until](const Outage& outage) { return outage.start < until && outage.end < until; };
  listing.outages.erase(listing.outages.begin(),
                        std::find_if_not(listing.outages.begin(), listing.outages.end(), isPast));
  return listing;
}

Listing list(const std::string& folder, const Span& span) {
  std::optional<Index> index = readIndex(folder);
  if (!index) {
    const std::vector<std::string> names = namesIn(folder);
    if (std::none_of(names.begin(), names.end(), [](const std::string& name) {
          return isSegmentName(name) || isSegmentName(withoutExtension(name));
        }))
      throw FileError(folder, "is a folder, and holds nothing that `record` wrote.", ErrorCode::NotEncrypted);
    return rebuild(folder, span);
  }
  for (const Checkpoint& checkpoint : readCheckpoints(folder, std::nullopt)) {
    if (index->unfinished && checkpoint.follows(*index) &&
        checkpoint.segment.bytes > index->unfinished->bytes)
      index->unfinished = checkpoint.segment;
  }
  return list(*index, span);
}

Listing rebuild(const std::string& folder, const Span& span) {
  // Names sort as their times do, so only those near the span are opened. The neighbours on both sides tell
  // whether it starts or ends in an outage.
  std::vector<Segment> segments;
  const std::string earliest =
      span.from ? segmentName(std::max<std::int64_t>(*span.from - 2 * kLongestSegment, 0)) : "";
  for (const std::string& file : namesIn(folder)) {
    const bool unfinished = extensionOf(file) == kUnfinishedExtension;
    Segment segment{unfinished ? withoutExtension(file) : file};
    if (!isSegmentName(segment.name)) continue;
    segment.state = unfinished ? Segment::State::Unfinished : Segment::State::Found;
    if (file < earliest) segments.clear();
    segments.push_back(segment);
    if (span.to && file > segmentName(*span.to)) break;
  }
  std::vector<Segment> found;
  std::vector<Outage> outages;
  for (Segment& segment : segments) {
    const std::optional<std::int64_t> start = startOf(segment.name);
    if (!start || !isFile(segment.pathIn(folder))) continue;
    segment.start = *start;
    measure(segment, folder);
    segment.continues = !found.empty() && std::abs(segment.start - found.back().end) < kSeam;
    if (!found.empty() && segment.start >= found.back().end + kSeam)
      outages.push_back({found.back().end, segment.start});
    found.push_back(segment);
  }
  Listing listing = within(span, found, outages);
  listing.rebuilt = true;
  return listing;
}

bool mayBeCutShort(const std::string& path) {
  const std::string name = fileNameOf(path);
  const std::optional<Index> index = isSegmentName(name) ? readIndex(folderOf(path)) : std::nullopt;
  return index && std::any_of(index->kept.begin(), index->kept.end(), [&name](const Segment& segment) {
           return segment.name == name && segment.mayBeCutShort();
         });
}

}  // namespace chaoscrypt::job::video::archive
