#include "shell/utf8.hpp"

#include <glib.h>

namespace chaoscrypt::cli {

std::size_t characterBytes(std::string_view text) {
  if (text.front() == '\0') return 1;
  const gunichar character = g_utf8_get_char_validated(text.data(), static_cast<gssize>(text.size()));
  return g_unichar_validate(character) != 0 ? g_unichar_to_utf8(character, nullptr) : 0;
}

}  // namespace chaoscrypt::cli
