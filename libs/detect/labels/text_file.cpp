#include "detect/labels/text_file.hpp"

#include <algorithm>

#include "detect/labels/unicode.hpp"

namespace chaoscrypt::detect {

std::string textOf(const InputFile& file) {
  const Bytes bytes = file.contents();
  const std::string_view raw = ByteSpan(bytes).text();
  if (raw.substr(0, 2) != "\xff\xfe" && raw.substr(0, 2) != "\xfe\xff")
    return std::string(raw.substr(raw.substr(0, 3) == "\xef\xbb\xbf" ? 3 : 0));
  std::optional<std::string> text = fromUtf16(raw);
  if (!text) throw FileError(file.name(), "is not valid UTF-16. Save it as UTF-8.");
  return std::move(*text);
}

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(" \t") + 1);
  return text.erase(0, text.find_first_not_of(" \t"));
}

std::vector<std::string> linesOf(const std::string& text) {
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    lines.push_back(trimmed(text.substr(start, end - start)));
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return lines;
}

}  // namespace chaoscrypt::detect
