// Finds the small copies of a picture that cameras and editors leave in its metadata.
#include <tiff.h>

#include <cctype>

#include "imageio/big_endian.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/metadata/iptc.hpp"
#include "imageio/metadata/tiff_directory.hpp"

namespace chaoscrypt::imageio {
namespace {

using namespace std::string_view_literals;

/// Zeroes every JPEG stream, wherever a maker's note has put it. Some makers change its first byte.
bool wipeJpegs(Bytes& block) {
  const std::string_view text = ByteSpan(block).text();
  bool found = false;
  for (std::size_t at = 0; (at = text.find("\xd8\xff", at + 1)) < text.size() - 4 && text.size() > 4;) {
    const std::uint8_t marker = block[at + 2];
    const std::size_t next = at + 3 + loadBigEndian(&block[at + 3], 2);
    const bool opens = marker == 0xdb || marker == 0xc4 || marker == 0xc0 || marker == 0xdd || marker >= 0xe0;
    if (!opens || marker == 0xff || next >= text.size() || block[next] != 0xff) continue;
    const std::size_t end = std::min(text.find("\xff\xd9", text.find("\xff\xda", next)), text.size() - 2) + 2;
    std::fill(&block[at - 1], block.data() + end, 0);
    found = true;
  }
  return found;
}

/// In place, so that a maker's notes keep their offsets.
bool wipeExif(Bytes& block) {
  const ByteSpan exif = withoutPrefix(block, "Exif\0\0"sv);
  const auto wipe = [&](std::uint64_t offset, std::uint64_t size) {
    if (offset < exif.size)
      std::fill_n(&block[block.size() - exif.size + offset], std::min(size, exif.size - offset), 0);
  };
  TiffDirectory directory = readTiffDirectory(exif);
  const bool hasThumbnail = !directory.next.empty();
  for (const auto& [starts, lengths] : {std::pair{TIFFTAG_JPEGIFOFFSET, TIFFTAG_JPEGIFBYTECOUNT},
                                        std::pair{TIFFTAG_STRIPOFFSETS, TIFFTAG_STRIPBYTECOUNTS}}) {
    const std::vector<std::uint64_t> offsets = directory.next[starts].numbers();
    const std::vector<std::uint64_t> sizes = directory.next[lengths].numbers();
    for (std::size_t i = 0; i < std::min({offsets.size(), sizes.size(), std::size_t{1024}}); ++i)
      wipe(offsets[i], sizes[i]);
  }
  if (hasThumbnail) wipe(directory.nextPointer, 4);
  return wipeJpegs(block) || hasThumbnail;
}

/// XML and other text hold a picture in base 64, under many names. No prose has such long words.
bool removeEncodedData(Bytes& block) {
  constexpr std::size_t kLongWord = 48;
  constexpr std::size_t kLeastPicture = 160;
  const std::string_view text = ByteSpan(block).text();
  const auto wordEnd = [text](std::size_t at) {
    return std::min(
        text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=", at),
        text.size());
  };
  const auto pastLineBreak = [text](std::size_t at) {
    for (bool broke = false, more = true; more;) {
      more = false;
      for (const std::string_view gap :
           {"&#xA;"sv, "&#xD;"sv, "&#10;"sv, "&#13;"sv, "\n"sv, "\r"sv, " "sv, "\t"sv}) {
        if (text.substr(at, gap.size()) != gap || (!broke && std::isblank(gap[0]) != 0)) continue;
        at += gap.size();
        broke = more = true;
      }
    }
    return at;
  };
  Bytes kept;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = wordEnd(at);
    // The last line may be short.
    for (std::size_t line = at; end - line >= kLongWord;) {
      line = pastLineBreak(end);
      if (wordEnd(line) == line) break;
      end = wordEnd(line);
    }
    end = std::max(end, at + 1);
    if (end - at < kLeastPicture) kept.insert(kept.end(), &block[at], block.data() + end);
    at = end;
  }
  const bool found = kept.size() < block.size();
  block = std::move(kept);
  return found;
}

/// 2:200 to 2:202 are the preview.
Bytes withoutPreviewRecords(ByteSpan records) {
  Bytes kept;
  const std::uint8_t* rest = records.data;
  for (const auto& [record, number, whole] : splitIptcRecords(records)) {
    if (record != 2 || number < 200 || number > 202) kept.insert(kept.end(), whole.begin(), whole.end());
    rest = whole.end();
  }
  kept.insert(kept.end(), rest, records.end());
  return kept;
}

bool removeIptcPreviews(Bytes& block) {
  constexpr int kOldThumbnail = 1033, kThumbnail = 1036, kExifCopy = 1058, kXmpCopy = 1060;
  const ByteSpan all = withoutPrefix(block, "Photoshop 3.0\0"sv);
  Bytes kept(block.data(), const_cast<std::uint8_t*>(all.data));
  bool found = false;
  ByteSpan loose = all;
  for (const auto& [number, head, stored, end] : splitResources(all)) {
    Bytes data = number == Resource::kIptcRecords ? withoutPreviewRecords(stored)
                                                  : Bytes(stored.begin(), stored.end());
    const bool preview = number == kOldThumbnail || number == kThumbnail;
    found |= (number == kExifCopy && wipeExif(data)) || (number == kXmpCopy && removeEncodedData(data)) ||
             preview || data.size() < stored.size;
    if (!preview) appendResource(kept, head, data);
    loose = ByteSpan(end, all.end() - end);
  }
  const Bytes rest = withoutPreviewRecords(loose);
  kept.insert(kept.end(), rest.begin(), rest.end());
  if (found |= rest.size() < loose.size; found) block = std::move(kept);
  return wipeJpegs(block) || found;
}

}  // namespace

bool removePreviews(Attachments& metadata) {
  bool found = false;
  for (const auto& [name, remove] :
       {std::pair{kExif, &wipeExif}, std::pair{kIptc, &removeIptcPreviews},
        std::pair{kXmp, &removeEncodedData}, std::pair{kTexts, &removeEncodedData}}) {
    if (metadata.count(name) > 0) found |= remove(metadata[name]);
  }
  return found;
}

}  // namespace chaoscrypt::imageio
