// Comments and other named texts, as one attachment.
#include <utf8proc.h>

#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::imageio {
namespace {

void appendText(Bytes& block, ByteSpan text) {
  const auto size = static_cast<utf8proc_ssize_t>(text.size);
  const bool unicode = utf8proc_decompose(text.data, size, nullptr, 0, UTF8PROC_STABLE) >= 0;
  for (const std::uint8_t byte : text) {
    if (!unicode && byte >= 0x80) block.push_back(0xc0 | byte >> 6);
    block.push_back(unicode ? byte : byte & (byte >= 0x80 ? 0xbf : 0x7f));
  }
  block.push_back(0);
}

}  // namespace

bool addText(Attachments& metadata, std::string_view keyword, std::string_view text) {
  text = text.substr(0, text.find_last_not_of('\0') + 1);
  if (text.find('\0') != std::string_view::npos) return false;
  for (const std::string_view part : {keyword, text}) appendText(metadata[kTexts], part);
  return true;
}

std::vector<std::pair<std::string_view, std::string_view>> textsOf(const Attachments& metadata) {
  std::vector<std::pair<std::string_view, std::string_view>> texts;
  for (std::string_view rest = blockOf(metadata, kTexts).text(); !rest.empty();) {
    const std::string_view keyword = takeUntil(rest, '\0');
    texts.emplace_back(keyword, takeUntil(rest, '\0'));
  }
  return texts;
}

}  // namespace chaoscrypt::imageio
