// Asks for the name of a file.
#pragma once

#include "dialog/widgets.hpp"

namespace chaoscrypt::plugin {

/// Opens GTK's chooser over the window of `beside`, if any, at `start`. Empty if the user gives up. It does
/// not ask before a file is replaced.
std::vector<std::string> chooseFiles(GtkWidget* beside, const char* title, GtkFileChooserAction action,
                                     const std::string& start, bool several = false);

/// A field for a path, and a button for the chooser.
class FileEntry {
 public:
  FileEntry(GtkWidget* box, const char* caption, const char* button, GtkFileChooserAction action,
            GtkSizeGroup* captions = nullptr);
  FileEntry(const FileEntry&) = delete;
  FileEntry& operator=(const FileEntry&) = delete;

  GtkWidget* entry() const { return entry_; }
  /// GIMP's working folder means nothing to its user, so a relative name starts from the folder of the last
  /// setPath(), or from home.
  std::string path() const;
  void setPath(const std::string& path) const;
  void focus() const { gtk_widget_grab_focus(entry_); }

 private:
  GtkWidget* entry_;
  mutable std::string folder_ = g_get_home_dir();
};

}  // namespace chaoscrypt::plugin
