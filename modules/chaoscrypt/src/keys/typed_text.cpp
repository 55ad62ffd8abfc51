#include "keys/typed_text.hpp"

#include <utf8proc.h>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt {
namespace {

[[noreturn]] void refuseEncoding() {
  throw Error(ErrorCode::BadArgument, "the text is not valid Unicode. Save it as UTF-8.");
}

void append(SecretBytes& text, std::int32_t codePoint) {
  Secret<4> bytes;
  text.insert(text.end(), bytes.begin(), bytes.begin() + utf8proc_encode_char(codePoint, bytes.data()));
}

SecretBytes fromUtf16(ByteSpan units, bool bigEndian) {
  if (units.size % 2 != 0) refuseEncoding();
  const auto unit = [&](std::size_t at) {
    return units.data[at + (bigEndian ? 0 : 1)] << 8 | units.data[at + (bigEndian ? 1 : 0)];
  };
  SecretBytes text;
  for (std::size_t at = 0; at < units.size; at += 2) {
    std::int32_t codePoint = unit(at);
    if ((codePoint & 0xfc00) == 0xd800 && at + 2 < units.size && (unit(at + 2) & 0xfc00) == 0xdc00) {
      at += 2;
      codePoint = 0x10000 + ((codePoint & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    if (!utf8proc_codepoint_valid(codePoint)) refuseEncoding();
    append(text, codePoint);
  }
  return text;
}

}  // namespace

SecretBytes decodeTypedText(ByteSpan contents) {
  const auto startsWith = [&](std::string_view mark) {
    return contents.text().substr(0, mark.size()) == mark;
  };
  if (startsWith("\xff\xfe") || startsWith("\xfe\xff")) {
    return fromUtf16({contents.data + 2, contents.size - 2}, startsWith("\xfe\xff"));
  }
  return {contents.begin() + (startsWith("\xef\xbb\xbf") ? 3 : 0), contents.end()};
}

SecretBytes composeUnicode(ByteSpan text) {
  // The two steps of utf8proc_map, in a buffer that is wiped.
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto size = static_cast<utf8proc_ssize_t>(text.size);
  utf8proc_ssize_t count = utf8proc_decompose(text.data, size, nullptr, 0, options);
  if (count < 0) refuseEncoding();
  std::vector<std::int32_t, WipingAllocator<std::int32_t>> codePoints(count + 1);
  count = utf8proc_decompose(text.data, size, codePoints.data(), count, options);
  if (count >= 0) count = utf8proc_normalize_utf32(codePoints.data(), count, options);
  if (count < 0) refuseEncoding();

  SecretBytes composed;
  for (utf8proc_ssize_t i = 0; i < count; ++i) append(composed, codePoints[i]);
  return composed;
}

}  // namespace chaoscrypt
