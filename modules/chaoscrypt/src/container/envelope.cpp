#include "chaoscrypt/envelope.hpp"

#include "base/byte_io.hpp"
#include "container/header.hpp"

namespace chaoscrypt {

Bytes Envelope::serialize() const {
  ByteWriter writer;
  writer.reserve(header.size() + tags.size() + attachment.size());
  writer.bytes(header);
  writer.bytes(tags);
  writer.bytes(attachment);
  return writer.take();
}

Envelope Envelope::parse(ByteSpan bytes) {
  const StoredHeader stored = parseHeader(bytes);
  ByteReader reader(bytes, "envelope");
  const auto part = [&reader](std::uint64_t size) {
    const ByteSpan span = reader.bytes(size);
    return Bytes(span.begin(), span.end());
  };
  Envelope envelope{part(stored.size), part(std::uint64_t{stored.fields.bands} * kTagBytes),
                    part(stored.fields.attachmentBytes)};
  reader.require(reader.left() == 0);
  return envelope;
}

}  // namespace chaoscrypt
