#pragma once

#include <string>
#include <vector>

namespace chaoscrypt::kit {

/// One line of RFC 4180, with its line end. Text that a spreadsheet would run as a formula gets an
/// apostrophe.
inline std::string csvLine(const std::vector<std::string>& fields) {
  std::string line;
  for (const std::string& field : fields) {
    if (&field != fields.data()) line += ',';
    const bool number =
        field.find_first_not_of("0123456789.e", field.find_first_of("+-") == 0 ? 1 : 0) == std::string::npos;
    const bool formula = field.find_first_of("=+-@\t\r") == 0 && !number;
    const char* const quote = field.find_first_of(",\"\r\n") != std::string::npos ? "\"" : "";
    line.append(quote).append(formula ? "'" : "");
    for (const char c : field) line.append(c == '"' ? 2 : 1, c);
    line += quote;
  }
  return line + '\n';
}

}  // namespace chaoscrypt::kit
