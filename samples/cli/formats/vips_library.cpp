#include "formats/vips_library.hpp"

#include <mutex>

#include "shell/failure.hpp"

namespace chaoscrypt::cli {

void startVips() {
  static std::once_flag once;
  std::call_once(once, [] {
    // A fault that matters is also an error, and is reported with its file's name.
    g_log_set_handler(
        "VIPS", static_cast<GLogLevelFlags>(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_MESSAGE | G_LOG_LEVEL_INFO),
        [](const gchar*, GLogLevelFlags, const gchar*, gpointer) {}, nullptr);
    if (vips_init("chaoscrypt") != 0)
      throw Failure(Status::InputOutput, "libvips does not start: " + takeVipsError());
    vips_cache_set_max(0);  // It would keep clear pixels and open files.
  });
}

std::string takeVipsError() {
  const std::unique_ptr<char, decltype(&g_free)> copy(vips_error_buffer_copy(), g_free);
  std::string line(copy.get());
  // libheif finds the end of any file by seeking past it.
  while (line.substr(0, line.find('\n')).find("bad seek") != std::string::npos &&
         line.find('\n') < line.size() - 1)
    line.erase(0, line.find('\n') + 1);
  line.erase(std::min(line.find('\n'), line.size()));
  // It starts with the name of a function.
  if (const std::size_t colon = line.find(": "); colon != std::string::npos) line.erase(0, colon + 2);
  return line;
}

}  // namespace chaoscrypt::cli
