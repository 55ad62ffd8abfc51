#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"

/// Any file's bytes as an 8-bit gray image, so that it can be encrypted and sent as a picture.
namespace chaoscrypt {

/// The attachment that marks such an image: the file's size as 8 little-endian bytes, then its name.
inline constexpr const char* kFileAttachment = "file";

struct PackedFile {
  Image image;   ///< Nearly square: the bytes in raster order, then zeros.
  Bytes record;  ///< To be attached as kFileAttachment.
};

/// `name` may be empty. Its folders are dropped, and more than 255 bytes are refused.
PackedFile packFile(ByteSpan contents, std::string_view name);
/// The same without a second copy in memory: `read` writes `size` bytes to the address that it is given.
PackedFile packFile(std::uint64_t size, std::string_view name,
                    const std::function<void(std::uint8_t*)>& read);

struct UnpackedFile {
  ByteSpan contents;  ///< Inside the image.
  /// The sender chose it. It is empty, or has no folder, control character or leading dot or dash.
  std::string name;
};

/// A name that a sender chose, as UnpackedFile has it.
std::string harmlessName(std::string_view stored);

/// Whether packFile() makes images of this size and format. A picture can have them too.
bool hasPackedShape(const ImageInfo& image);

/// `image` is continuous. Throws Damaged if the record does not fit it.
UnpackedFile unpackFile(ConstImageView image, ByteSpan record);

}  // namespace chaoscrypt
