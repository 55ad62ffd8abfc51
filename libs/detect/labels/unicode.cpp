#include "detect/labels/unicode.hpp"

#include <glib.h>

#include <memory>

namespace chaoscrypt::detect {

using Text = std::unique_ptr<char, decltype(&g_free)>;

std::optional<std::string> fromUtf16(std::string_view text) {
  gsize size = 0;
  const Text converted(
      g_convert(text.data(), static_cast<gssize>(text.size()), "UTF-8", "UTF-16", nullptr, &size, nullptr),
      g_free);
  if (!converted) return std::nullopt;
  return std::string(converted.get(), size);
}

std::string withStrayBytesSpelled(std::string_view path) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string text;
  for (const char* stray = nullptr; g_utf8_validate_len(path.data(), path.size(), &stray) == 0;
       path.remove_prefix(stray + 1 - path.data())) {
    text.append(path.begin(), path.begin() + (stray - path.data())).append("\uFFFD") +=
        {kDigits[*stray >> 4 & 15], kDigits[*stray & 15]};
  }
  return text.append(path);
}

std::string canonicalName(const std::string& path) {
  const Text valid(g_utf8_make_valid(path.data(), static_cast<gssize>(path.size())), g_free);
  return Text(g_utf8_normalize(valid.get(), -1, G_NORMALIZE_NFC), g_free).get();
}

}  // namespace chaoscrypt::detect
