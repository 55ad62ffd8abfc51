// Reads a file that a person has typed or exported.
#pragma once

#include <string>
#include <vector>

#include "files/input_file.hpp"

namespace chaoscrypt::detect {

/// Without its byte order mark, and as UTF-8 if that says UTF-16.
std::string textOf(const InputFile& file);
/// Without spaces and tabs at its ends.
std::string trimmed(std::string text);
/// Each trimmed(). Lines may end in LF, CRLF or CR.
std::vector<std::string> linesOf(const std::string& text);

}  // namespace chaoscrypt::detect
