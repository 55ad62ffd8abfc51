// Parasites: the named bytes that GIMP keeps for a plug-in, on an image or for as long as it runs.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "api.hpp"

namespace chaoscrypt::plugin {

struct FreeParasite {
  void operator()(GimpParasite* parasite) const { gimp_parasite_free(parasite); }
};
using OwnedParasite = std::unique_ptr<GimpParasite, FreeParasite>;

inline bool hasParasite(api::Document image, const char* name) {
  return OwnedParasite(gimp_image_get_parasite(image, name)) != nullptr;
}

/// An XCF file keeps it.
inline void attachParasite(api::Document image, const char* name) {
  gimp_image_attach_parasite(image,
                             OwnedParasite(gimp_parasite_new(name, GIMP_PARASITE_PERSISTENT, 1, "")).get());
}

/// Until GIMP ends. It reaches no disk.
inline void remember(const std::string& name, const std::string& text) {
  gimp_attach_parasite(
      OwnedParasite(gimp_parasite_new(name.c_str(), 0, text.size() + 1, text.c_str())).get());
}

inline std::optional<std::string> recall(const std::string& name) {
  const OwnedParasite parasite(gimp_get_parasite(name.c_str()));
  if (!parasite) return std::nullopt;
  const std::string text(static_cast<const char*>(parasite->data), parasite->size);
  return text.substr(0, text.find('\0'));
}

}  // namespace chaoscrypt::plugin
