#include <array>

#include "credits/public_fields.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/image_writer.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/shown_copy.hpp"
#include "input.hpp"
#include "targets.hpp"

namespace chaoscrypt::test {
namespace {

using namespace imageio;

/// A picture must be written whatever its metadata holds, or a sender could withhold it. Returns what comes
/// back.
Attachments metadataAfterWriting(ConstImageView image, const Attachments& metadata, OutputFormat format) {
  DraftFile file("output");
  writeImage(file, holdsExactly(format, image.info.format) ? format : OutputFormat::Tiff, image, metadata);
  return readPicture(file.readBack()).metadata;
}

}  // namespace

/// Input: a file. Bit 0 of its length decides whether a damaged one is salvaged.
bool fuzzImageFile(ByteSpan bytes) {
  Descriptor memory = memoryFile("input");
  writeAll(memory.number(), bytes, "input");
  Picture picture;
  try {
    picture = readPicture(InputFile(std::move(memory), "input"), {4096, true, bytes.size % 2 == 0});
  } catch (const Error&) {
    return false;
  }
  removePreviews(picture.metadata);
  metadataAfterWriting(picture.image.view(), picture.metadata, OutputFormat::Png);
  return true;
}

/// Input: a mode, then attachments, each as the number of its name, a size and the data. True if any comes
/// back.
bool fuzzMetadata(ByteSpan bytes) {
  constexpr std::array kNames{"icc",     "exif",     "xmp",      "iptc",     "resolution",
                              "palette", "png:gAMA", "png:cHRM", "png:sRGB", "png:cICP",
                              "texts",   "tiff",     "png:sBIT", "png:bKGD"};
  Input input(bytes);
  const int mode = input.byte();
  Attachments metadata;
  for (int count = mode >> 4 & 3; count >= 0; --count) {
    const int name = input.byte();
    setBlock(metadata, kNames.at(name % kNames.size()), count == 0 ? input.rest() : input.take(input.byte()));
  }
  Attachments stripped = metadata;
  removePreviews(stripped);
  const Bytes black(64);
  const ImageInfo info{
      3, 2, {(mode & 8) != 0 ? Sample::U16 : Sample::U8, static_cast<Layout>(1 + (mode >> 1 & 3))}};
  Picture picture;
  picture.image = Image::copyOf({info, black.data(), info.rowBytes()});
  picture.metadata = metadata;
  ShownOptions shown;
  shown.metadata =
      credits::publicPart(metadata, {credits::kPublicFieldNames.begin(), credits::kPublicFieldNames.end()});
  encodeShownCopy(std::move(picture), Region::fromRects({{0, 0, 1, 1}}, 3, 2), shown, "shown");
  const OutputFormat format = mode % 2 == 0 ? OutputFormat::Png : OutputFormat::Tiff;
  return !metadataAfterWriting({info, black.data(), info.rowBytes()}, metadata, format).empty();
}

}  // namespace chaoscrypt::test
