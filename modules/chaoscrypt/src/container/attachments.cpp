#include "container/attachments.hpp"

#include "base/byte_io.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt {
namespace {

/// Rounds up to 256 bytes and to five significant bits, which adds at most a sixteenth to a large block.
std::uint64_t padded(std::uint64_t size) {
  std::uint64_t step = 256;
  while (step * 32 <= size) step *= 2;
  return (size + step - 1) / step * step;
}

}  // namespace

SecretBytes encodeAttachments(const Attachments& attachments) {
  if (attachments.empty()) return {};
  limits::check(attachments.size(), limits::kAttachments, "the number of attachments");
  std::uint64_t size = 2;
  for (const auto& [name, data] : attachments) {
    if (name.empty() || name.size() > 255) {
      throw Error(ErrorCode::BadArgument, "an attachment's name must be from 1 to 255 bytes long.");
    }
    size += 1 + name.size() + 4 + data.size();
  }
  limits::check(size, limits::kAttachmentBytes, "the attachments' size in bytes");

  SecretBytes block(padded(size));
  std::uint8_t* end = block.data();
  const auto append = [&end](ByteSpan bytes) { end = std::copy(bytes.begin(), bytes.end(), end); };
  const auto appendSize = [&append](std::uint64_t value, std::size_t bytes) { append({&value, bytes}); };
  appendSize(attachments.size(), 2);
  for (const auto& [name, data] : attachments) {
    appendSize(name.size(), 1);
    append(name);
    appendSize(data.size(), 4);
    append(data);
  }
  return block;
}

Attachments decodeAttachments(ByteSpan block) {
  Attachments attachments;
  if (block.size == 0) return attachments;
  ByteReader reader(block, "attachment");
  const std::size_t count = reader.u16();
  limits::check(count, limits::kAttachments, "the number of attachments");
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view name = reader.bytes(reader.u8()).text();
    const ByteSpan data = reader.bytes(reader.u32());
    reader.require(!name.empty() && attachments.emplace(name, Bytes(data.begin(), data.end())).second);
  }
  return attachments;
}

}  // namespace chaoscrypt
