#include "batch/source_mark.hpp"

#include <glib.h>
#include <sys/stat.h>

#include <filesystem>

#include "chaoscrypt/veiled.hpp"
#include "imageio/image_reader.hpp"

namespace chaoscrypt::apps::cli {

std::string sourceMark(const std::string& input, ByteSpan settings) {
  struct stat status {};
  if (input == "-" || stat(input.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
  std::error_code ignored;
  const std::string facts = std::filesystem::canonical(input, ignored).string() + '\0' +
                            std::to_string(status.st_size) + ' ' + std::to_string(status.st_mtim.tv_sec) +
                            ' ' + std::to_string(status.st_mtim.tv_nsec);
  const std::unique_ptr<char, decltype(&g_free)> digest(
      g_compute_hmac_for_data(G_CHECKSUM_SHA256, settings.data, settings.size, ByteSpan(facts).data,
                              facts.size()),
      g_free);
  // 32 bits tell files apart, and are too few to single out a guess at the path, size and time.
  return "chaoscrypt source " + std::string(digest.get(), 8);
}

bool bearsMark(const std::string& path, const std::string& mark) try {
  std::error_code ignored;
  if (mark.empty() || !std::filesystem::is_regular_file(path, ignored)) return false;
  const InputFile file(path);
  const Bytes start = file.bytesAt(0, 128);
  if (findVeil(start) == Veil::None && ByteSpan(start).text().find(mark) != std::string_view::npos)
    return imageio::reachesItsEnd(file);
  return canBeVeiled(start) && markOfVeiled(file.contents()) == mark;
} catch (const FileError&) {
  return false;
}

}  // namespace chaoscrypt::apps::cli
