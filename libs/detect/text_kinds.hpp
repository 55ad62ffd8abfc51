// The ready patterns for text.
#pragma once

#include <array>

namespace chaoscrypt::detect {

struct TextKind {
  const char* name;
  const char* label;
};

inline constexpr std::array kTextKinds{
    TextKind{"cards", "card number"}, TextKind{"emails", "email"}, TextKind{"phones", "phone number"},
    TextKind{"ibans", "IBAN"},        TextKind{"ssns", "SSN"},     TextKind{"ips", "IP number"},
    TextKind{"urls", "URL"},          TextKind{"dates", "date"}};

}  // namespace chaoscrypt::detect
