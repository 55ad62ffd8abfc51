#include "batch/file_list.hpp"

#include <glib.h>
#include <unistd.h>

#include <memory>

#include "detect/labels/text_file.hpp"

namespace chaoscrypt::apps::cli {
namespace {

bool exists(const std::string& path) {
  return access(path.c_str(), F_OK) == 0;
}

/// A line is a path as it stands. If no such file exists, it may have picked up spaces, quotes or the other
/// Unicode form of an accent on its way through an editor.
std::string pathOn(std::string line) {
  if (exists(line)) return line;
  line.erase(line.find_last_not_of(" \t") + 1);
  line.erase(0, line.find_first_not_of(" \t"));
  if (line.size() > 2 && line.front() == '"' && line.back() == '"') line = line.substr(1, line.size() - 2);
  if (exists(line)) return line;
  for (const GNormalizeMode form : {G_NORMALIZE_NFC, G_NORMALIZE_NFD}) {
    if (g_utf8_validate(line.c_str(), -1, nullptr) == 0) break;
    const std::unique_ptr<char, decltype(&g_free)> other(g_utf8_normalize(line.c_str(), -1, form), g_free);
    if (other && exists(other.get())) return other.get();
  }
  return line;
}

}  // namespace

std::vector<std::string> readFileList(const std::string& path) {
  const std::string text = detect::textOf(InputFile(path));
  const bool zeroEnded = text.find('\0') != std::string::npos;
  const std::string_view separators = zeroEnded ? std::string_view("\0", 1) : "\r\n";
  std::vector<std::string> paths;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    std::string entry = text.substr(start, end - start);
    if (!zeroEnded) entry = pathOn(entry);
    if (!entry.empty()) paths.push_back(entry == "-" ? "./-" : entry);
    start = end + 1;
  }
  return paths;
}

}  // namespace chaoscrypt::apps::cli
