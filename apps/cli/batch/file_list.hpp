// Reads the list of --files-from.
#pragma once

#include <string>
#include <vector>

namespace chaoscrypt::apps::cli {

/// The paths in a list: one a line, as any editor saves it, or each ended by a zero byte.
std::vector<std::string> readFileList(const std::string& path);

}  // namespace chaoscrypt::apps::cli
