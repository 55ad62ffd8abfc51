#include "imageio/png/metadata.hpp"

#include <algorithm>
#include <charconv>

#include "imageio/big_endian.hpp"
#include "imageio/decoder.hpp"
#include "imageio/deflate.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/png/palette.hpp"

namespace chaoscrypt::imageio {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kXmpKeyword = "XML:com.adobe.xmp";
constexpr std::string_view kRawProfile = "Raw profile type ";
constexpr std::string_view kHexDigits = "0123456789abcdef";

/// The chunks that travel as the attachment "png:TYPE", with their sizes; 0 where that depends on the pixels.
constexpr std::array<std::pair<std::string_view, std::size_t>, 10> kPlainChunks{{{"cICP", 4},
                                                                                 {"sRGB", 1},
                                                                                 {"gAMA", 4},
                                                                                 {"cHRM", 32},
                                                                                 {"mDCV", 24},
                                                                                 {"cLLI", 8},
                                                                                 {"oFFs", 9},
                                                                                 {"tIME", 7},
                                                                                 {"sBIT", 0},
                                                                                 {"bKGD", 0}}};

std::string attachmentFor(std::string_view type) {
  return "png:" + std::string(type);
}

/// A blank line, a name, a length, then lines of hexadecimal digits.
Bytes fromRawProfile(std::string_view text) {
  for (int line = 0; line < 3; ++line) takeUntil(text, '\n');
  Bytes bytes;
  while (text.size() >= 2) {
    std::uint8_t byte = 0;
    const char* const digits = &text.front();
    const bool isPair = std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    if (isPair) bytes.push_back(byte);
    text.remove_prefix(isPair ? 2 : 1);
  }
  return bytes;
}

std::string toRawProfile(const std::string& name, ByteSpan bytes) {
  std::string length = std::to_string(bytes.size);
  length.insert(0, 8 - std::min<std::size_t>(length.size(), 8), ' ');
  std::string text = '\n' + name + '\n' + length;
  for (std::size_t i = 0; i < bytes.size; ++i) {
    if (i % 36 == 0) text += '\n';
    text += {kHexDigits[bytes.data[i] >> 4], kHexDigits[bytes.data[i] & 15]};
  }
  return text + '\n';
}

class MetadataReader {
 public:
  explicit MetadataReader(const InputFile& file) : file_(file) {}

  void read(const PngChunk& chunk) {
    const std::string& type = chunk.type;
    if (type == "iCCP" || type == "iTXt" || type == "zTXt" || type == "tEXt") return readKeyed(chunk);
    if (type == "eXIf") return setBlock(metadata_, kExif, dataOf(chunk));
    if (type == "pHYs" && chunk.size == 9) {
      const Bytes data = dataOf(chunk);
      if (data.empty()) return;
      const Resolution resolution{loadBigEndian(data.data()), loadBigEndian(&data[4])};
      if (data[8] == 1) return setResolution(metadata_, resolution);
      if (resolution.x != resolution.y) description_.leaveOut("a pixel aspect ratio");
      return;
    }
    for (const auto& [known, size] : kPlainChunks) {
      if (type == known && (size == 0 || chunk.size == size))
        return setBlock(metadata_, attachmentFor(type), dataOf(chunk));
    }
    if (type == "chVl") return description_.leaveOut(kSealedOriginal);
    // Apple's iDOT is an index of the pixels, and chAO a mark of WriteOptions.
    if ("IHDR PLTE tRNS IDAT IEND iDOT chAO"sv.find(type) == std::string_view::npos)
      description_.leaveOut("a chunk " + type);
  }

  void readPalette(const PngLayout& layout) {
    const PngChunk* const colours = layout.find("PLTE");
    const PngChunk* const alphas = layout.find("tRNS");
    if (layout.header.colourType == PngHeader::kIndexed && colours != nullptr) {
      setPalette(metadata_, layout.header.bits, dataOf(*colours),
                 alphas != nullptr ? dataOf(*alphas) : Bytes());
    } else if (layout.header.bits < 8) {
      setPalette(metadata_, layout.header.bits, {}, {});
    }
  }

  Description take() { return std::move(description_); }

 private:
  void spend(std::size_t bytes) {
    if (bytes > budget_)
      refuseUnsupported(file_,
                        "its metadata is past the limit of " + std::to_string(kMetadataBytes) + " bytes");
    budget_ -= bytes;
  }

  /// Empty if it fails its CRC, as viewers have it.
  Bytes dataOf(const PngChunk& chunk) {
    spend(chunk.size);
    Bytes data = file_.bytesAt(chunk.offset, chunk.size);
    if (passesCrc(file_, chunk, data.data())) return data;
    description_.leaveOut("a damaged chunk " + chunk.type);
    return {};
  }

  /// The chunks that start with a keyword.
  void readKeyed(const PngChunk& chunk) {
    const Bytes data = dataOf(chunk);
    if (data.empty()) return;
    std::string_view rest = ByteSpan(data).text();
    const std::string_view keyword = takeUntil(rest, '\0');
    Bytes content = contentOf(chunk, rest);
    std::string name = chunk.type == "iCCP" ? kIcc : keyword == kXmpKeyword ? kXmp : "";
    if (name.empty() && startsWith(keyword, kRawProfile)) {
      const std::string_view kind = keyword.substr(kRawProfile.size());
      name = kind == "APP1" ? kExif : kind == "8bim" ? kIptc : kind == "icm" ? kIcc : kind;
      content = fromRawProfile(ByteSpan(content).text());
      if (name != kExif && name != kXmp && name != kIptc && name != kIcc)
        return description_.leaveOut("its writer's own data");
      if (metadata_.count(name) > 0) return;  // The same in the older way.
    }
    if (!name.empty()) return setBlock(metadata_, name, content);
    if (!addText(metadata_, keyword, ByteSpan(content).text()))
      description_.leaveOut("a comment that is not text");
  }

  /// `rest` follows the keyword.
  Bytes contentOf(const PngChunk& chunk, std::string_view rest) {
    bool compressed = chunk.type != "tEXt";
    if (chunk.type == "iTXt") {
      compressed = startsWith(rest, "\1");
      rest.remove_prefix(std::min<std::size_t>(2, rest.size()));
      takeUntil(rest, '\0');  // The language.
      takeUntil(rest, '\0');  // The keyword in it.
    } else if (compressed) {
      takeUntil(rest, '\0');  // The method.
    }
    if (!compressed) return {rest.begin(), rest.end()};
    std::optional<Bytes> content = inflateBlock(rest, budget_);
    if (!content) refuseCorrupt(file_, "its " + chunk.type + " chunk does not unpack");
    spend(content->size());
    return std::move(*content);
  }

  const InputFile& file_;
  Description description_;
  Attachments& metadata_ = description_.metadata;
  std::size_t budget_ = kMetadataBytes;
};

void writeKeyed(DraftFile& file, std::string_view type, std::string_view start, ByteSpan content) {
  writePngChunk(file, type, std::string(start).append(content.text()));
}

void writePlain(DraftFile& file, const Attachments& metadata, std::string_view type, std::size_t size) {
  const ByteSpan data = blockOf(metadata, attachmentFor(type));
  if (size > 0 && data.size == size) writePngChunk(file, type, data);
}

/// A keyword is short and plain, and a sender's must not pass for another kind of metadata.
void writeText(DraftFile& file, std::string_view keyword, std::string_view text) {
  const auto isAscii = [](std::string_view part, char least) {
    return std::all_of(part.begin(), part.end(), [least](unsigned char c) { return c >= least && c < 0x7f; });
  };
  if (keyword.empty() || keyword.size() > 79 || !isAscii(keyword, ' ') || keyword == kXmpKeyword ||
      startsWith(keyword, kRawProfile))
    keyword = "Comment";
  const bool ascii = isAscii(text, '\n');
  writeKeyed(file, ascii ? "tEXt" : "iTXt", std::string(keyword).append(ascii ? 1 : 5, '\0'), text);
}

}  // namespace

Description readPngMetadata(const InputFile& file, const PngLayout& layout) {
  MetadataReader reader(file);
  for (const PngChunk& chunk : layout.chunks) reader.read(chunk);
  reader.readPalette(layout);
  Description description = reader.take();
  const std::uint64_t end = layout.chunks.back().offset + layout.chunks.back().size + 4;
  if (end < file.size()) description.leaveOut(std::to_string(file.size() - end) + " bytes after the picture");
  return description;
}

void writePngBackground(DraftFile& file, const PngHeader& header, const Attachments& metadata) {
  const bool colour = (header.colourType & PngHeader::kColour) != 0;
  writePlain(file, metadata, "bKGD", header.colourType == PngHeader::kIndexed ? 1 : colour ? 6 : 2);
}

void writePngMetadata(DraftFile& file, const PngHeader& header, const Attachments& metadata) {
  const ByteSpan icc = blockOf(metadata, kIcc);
  if (icc.size > 0) writeKeyed(file, "iCCP", "icc\0\0"sv, deflateBlock(icc));
  for (const auto& [type, size] : kPlainChunks) {
    if (type != "sRGB" || icc.size == 0) writePlain(file, metadata, type, size);
  }
  writePlain(file, metadata, "sBIT",
             ((header.colourType & PngHeader::kColour) != 0 ? 3 : 1) + header.colourType / PngHeader::kAlpha);
  for (const auto& [keyword, text] : textsOf(metadata)) writeText(file, keyword, text);
  if (const std::optional<Resolution> resolution = resolutionOf(metadata)) {
    Bytes data;
    appendBigEndian(data, resolution->x);
    appendBigEndian(data, resolution->y);
    data.push_back(1);
    writePngChunk(file, "pHYs", data);
  }
  if (const ByteSpan exif = exifOf(metadata); exif.size > 0) writePngChunk(file, "eXIf", exif);
  if (const ByteSpan xmp = blockOf(metadata, kXmp); xmp.size > 0)
    writeKeyed(file, "iTXt", std::string(kXmpKeyword).append(5, '\0'), xmp);
  if (const ByteSpan iptc = iptcOf(metadata); iptc.size > 0) {
    writeKeyed(file, "zTXt", std::string(kRawProfile).append(kIptc).append(2, '\0'),
               deflateBlock(toRawProfile(kIptc, iptc)));
  }
}

}  // namespace chaoscrypt::imageio
