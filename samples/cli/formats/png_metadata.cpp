#include "formats/png_metadata.hpp"

#include <algorithm>
#include <charconv>

#include "formats/big_endian.hpp"
#include "formats/decoder.hpp"
#include "formats/deflate.hpp"
#include "formats/metadata.hpp"
#include "formats/palette.hpp"

namespace chaoscrypt::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kXmpKeyword = "XML:com.adobe.xmp";
constexpr std::string_view kRawProfile = "Raw profile type ";
constexpr std::string_view kHexDigits = "0123456789abcdef";

/// The chunks that say how values are shown, with their sizes. Each travels as the attachment "png:TYPE".
constexpr std::array<std::pair<std::string_view, std::size_t>, 4> kColourChunks{
    {{"cICP", 4}, {"sRGB", 1}, {"gAMA", 4}, {"cHRM", 32}}};

std::string attachmentFor(std::string_view type) {
  return "png:" + std::string(type);
}

/// What comes before the next `end`, which is taken off with it.
std::string_view takeUntil(std::string_view& text, char end) {
  const std::string_view part = text.substr(0, text.find(end));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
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
      if (data[8] == 1) setResolution(metadata_, {loadBigEndian(data.data()), loadBigEndian(&data[4])});
    }
    for (const auto& [known, size] : kColourChunks) {
      if (type == known && chunk.size == size) setBlock(metadata_, attachmentFor(type), dataOf(chunk));
    }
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

  Attachments take() { return std::move(metadata_); }

 private:
  void spend(std::size_t bytes) {
    if (bytes > budget_)
      refuseUnsupported(file_,
                        "its metadata is past the limit of " + std::to_string(kMetadataBytes) + " bytes");
    budget_ -= bytes;
  }

  Bytes dataOf(const PngChunk& chunk) {
    spend(chunk.size);
    return file_.bytesAt(chunk.offset, chunk.size);
  }

  /// The chunks that start with a keyword.
  void readKeyed(const PngChunk& chunk) {
    const Bytes start = file_.bytesAt(chunk.offset, std::min<std::size_t>(chunk.size, 80));
    std::string_view rest = ByteSpan(start).text();
    const std::string_view keyword = takeUntil(rest, '\0');
    if (chunk.type == "iCCP") return setBlock(metadata_, kIcc, contentOf(chunk));
    if (keyword == kXmpKeyword) return setBlock(metadata_, kXmp, contentOf(chunk));
    if (!startsWith(keyword, kRawProfile)) return;
    const std::string_view kind = keyword.substr(kRawProfile.size());
    const std::string name(kind == "APP1" ? kExif : kind == "8bim" ? kIptc : kind);
    if ((name == kExif || name == kXmp || name == kIptc || name == kIcc) && metadata_.count(name) == 0)
      setBlock(metadata_, name, fromRawProfile(ByteSpan(contentOf(chunk)).text()));
  }

  Bytes contentOf(const PngChunk& chunk) {
    const Bytes data = dataOf(chunk);
    std::string_view rest = ByteSpan(data).text();
    takeUntil(rest, '\0');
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
  Attachments metadata_;
  std::size_t budget_ = kMetadataBytes;
};

void writeKeyed(OutputFile& file, std::string_view type, std::string_view start, ByteSpan content) {
  writePngChunk(file, type, std::string(start).append(content.text()));
}

}  // namespace

Attachments readPngMetadata(const InputFile& file, const PngLayout& layout) {
  MetadataReader reader(file);
  for (const PngChunk& chunk : layout.chunks) reader.read(chunk);
  reader.readPalette(layout);
  return reader.take();
}

void writePngMetadata(OutputFile& file, const Attachments& metadata) {
  const ByteSpan icc = blockOf(metadata, kIcc);
  if (icc.size > 0) writeKeyed(file, "iCCP", "icc\0\0"sv, deflateBlock(icc));
  for (const auto& [type, size] : kColourChunks) {
    const ByteSpan data = blockOf(metadata, attachmentFor(type));
    if (data.size == size && (type != "sRGB" || icc.size == 0)) writePngChunk(file, type, data);
  }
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

}  // namespace chaoscrypt::cli
