#include "chaoscrypt/packed_file.hpp"

#include <algorithm>
#include <cmath>

#include "base/byte_io.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt {
namespace {

constexpr std::size_t kNameBytes = 255;
/// Wide enough for the footer's stripe, by which a lossy change is recognised.
constexpr std::uint64_t kWidthStep = 64;

std::string_view withoutFolders(std::string_view path, std::string_view separators) {
  return path.substr(path.find_last_of(separators) + 1);
}

ImageInfo shapeFor(std::uint64_t size) {
  const auto side = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(size)));
  const std::uint64_t width = (side / kWidthStep + 1) * kWidthStep;
  return {
      static_cast<int>(width), static_cast<int>(std::max<std::uint64_t>(1, (size + width - 1) / width)), {}};
}

}  // namespace

std::string harmlessName(std::string_view stored) {
  std::string_view base = withoutFolders(stored, "/\\");
  base.remove_prefix(std::min(base.find_first_not_of(".-"), base.size()));
  std::string name(base);
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return c < 0x20 || c == 0x7f; }, '_');
  return name;
}

bool hasPackedShape(const ImageInfo& image) {
  return image == shapeFor(image.pixels()) || image == shapeFor(image.pixels() - image.width + 1);
}

PackedFile packFile(std::uint64_t size, std::string_view name,
                    const std::function<void(std::uint8_t*)>& read) {
  name = withoutFolders(name, "/");
  limits::check(name.size(), kNameBytes, "the length of the file's name in bytes");
  limits::check(size, limits::kPixels / 2, "the file's size in bytes");

  ByteWriter record;
  record.u64(size);
  record.bytes(name);
  PackedFile packed{Image(shapeFor(size)), record.take()};
  std::uint8_t* const pixels = packed.image.view().data;
  read(pixels);
  std::fill(pixels + size, pixels + packed.image.info().pixels(), 0);
  return packed;
}

PackedFile packFile(ByteSpan contents, std::string_view name) {
  return packFile(contents.size, name,
                  [&](std::uint8_t* pixels) { std::copy(contents.begin(), contents.end(), pixels); });
}

UnpackedFile unpackFile(ConstImageView image, ByteSpan record) {
  validate(image);
  if (image.info.height > 1 && image.stride != image.info.rowBytes())
    throw Error(ErrorCode::BadArgument, "the image of a packed file must be continuous.");
  ByteReader reader(record, "record of the packed file");
  const std::uint64_t size = reader.u64();
  reader.require(image.info.format == PixelFormat{} && size <= image.info.pixels() &&
                 reader.left() <= kNameBytes);
  return {ByteSpan(image.data, size), harmlessName(reader.bytes(reader.left()).text())};
}

}  // namespace chaoscrypt
