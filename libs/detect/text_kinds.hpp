// The ready patterns for text.
#pragma once

#include <array>

namespace chaoscrypt::detect {

struct TextKind {
  const char* name;
  const char* label;
  /// It is also tried on neighbouring words without their spaces. None has a checksum, which one misread
  /// digit would fail, so that the number stayed clear.
  const char* expression;
};

inline constexpr std::array kTextKinds{
    // The last form has one character that was not read as a digit.
    TextKind{"cards", "card number", R"(\d{13,19}|\d{4}(?:\.\d{4}){3}|^(?=.{15,19}$)\d*[^\d\s.,:/+-]\d*$)"},
    TextKind{"emails", "email", R"(\S+[@©®][\w-]*\p{L}\S*)"},
    TextKind{"phones", "phone number",
             R"((?<![\d.,])[+(]{0,2}\d(?:[()/-]{0,2}\d){6,14}(?![.,]?\d)|\+?\d{2,4}(?:\.\d{2,4}){2,4})"},
    TextKind{"ibans", "IBAN",
             R"([A-Z]{2}[\dOISBZl]{2}(?=(?:[A-Z]*\d){7})[A-Z\d]{11,30})"
             R"(|\b[A-Z]{2}\d\d(?=(?:[A-Z]*\s*\d){7})(?: [A-Z\d]{4}){3,7}(?: [A-Z\d]{1,3}\b)?)"},
    TextKind{"ssns", "SSN", R"((?<!\d)\d{3}[-.]?\d\d[-.]?\d{4}(?!\d))"},
    TextKind{
        "ips", "IP address",
        R"(\d{1,3}(?:[.,]\d{1,3}){3}|(?i:(?:[\da-fo]{0,4}:){3,7}[\da-fo]{1,4}|[\da-fo]{1,4}::[\da-fo]))"},
    TextKind{"urls", "URL",
             R"((?i)(?:https?|ftp):/\S+|www\.\S+|(?<![@\w-])[\w-]+\.(?:com|org|net|edu|gov|io)\b)"},
    TextKind{"dates", "date",
             R"((?<!\d)\d{1,4}[./-]\d{1,2}[./-]\d{2,4}(?!\d)|(?i)\b(?:\d{1,2}(?:st|nd|rd|th|\.)? )?)"
             R"((?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? )"
             R"((?:\d{1,2}(?:st|nd|rd|th)?,? )?\d{4}\b)"}};

}  // namespace chaoscrypt::detect
