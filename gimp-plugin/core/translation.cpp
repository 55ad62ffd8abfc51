#include "core/translation.hpp"

#include <libintl.h>
#include <unistd.h>

namespace chaoscrypt::plugin {
namespace {

constexpr const char* kDomain = "chaoscrypt";

}  // namespace

void bindTranslations(const char* executable) {
  std::string folder = executable;
  folder = folder.substr(0, folder.rfind('/') + 1) + "locale";
  if (access(folder.c_str(), F_OK) == 0) bindtextdomain(kDomain, folder.c_str());
  bind_textdomain_codeset(kDomain, "UTF-8");
}

const char* tr(const char* message) {
  return dgettext(kDomain, message);
}

std::string tr(const char* message, const std::string& detail) {
  std::string text = tr(message);
  const std::size_t at = text.find("%s");
  return at == std::string::npos ? text : text.replace(at, 2, detail);
}

}  // namespace chaoscrypt::plugin
