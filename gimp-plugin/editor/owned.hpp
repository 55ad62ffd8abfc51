#pragma once

#include <gio/gio.h>
#include <unistd.h>

#include <memory>
#include <string>
#include <utility>

namespace chaoscrypt::plugin {

struct Unref {
  void operator()(gpointer object) const { g_object_unref(object); }
};
template <class Object>
using Owned = std::unique_ptr<Object, Unref>;

struct Free {
  void operator()(gchar* text) const { g_free(text); }
};
using OwnedText = std::unique_ptr<gchar, Free>;

/// Takes the file over. One that is not local gives its address, and none an empty text.
inline std::string pathOf(GFile* file) {
  if (file == nullptr) return "";
  const Owned<GFile> owned(file);
  const OwnedText path(g_file_get_path(file));
  return path ? path.get() : OwnedText(g_file_get_uri(file)).get();
}

/// By which a library or GIMP can write into a file that this process has in memory.
inline std::string pathOfDescriptor(int descriptor) {
  return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(descriptor);
}

/// A name or a message can come from a file, in any encoding, and GIMP and GTK take only UTF-8.
inline std::string validText(const std::string& text) {
  return OwnedText(g_utf8_make_valid(text.c_str(), -1)).get();
}

/// Calls a function when its scope ends.
template <class Action>
class Finally {
 public:
  explicit Finally(Action action) : action_(std::move(action)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() { action_(); }

 private:
  Action action_;
};

}  // namespace chaoscrypt::plugin
