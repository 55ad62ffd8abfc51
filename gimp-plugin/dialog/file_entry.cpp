#include "dialog/file_entry.hpp"

#include "core/translation.hpp"
#include "dialog/task_dialog.hpp"
#include "editor/owned.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::plugin {

std::vector<std::string> chooseFiles(GtkWidget* beside, const char* title, GtkFileChooserAction action,
                                     const std::string& start, bool several) {
  const bool saving = action == GTK_FILE_CHOOSER_ACTION_SAVE;
  GtkWidget* dialog = gtk_file_chooser_dialog_new(
      title, beside != nullptr ? GTK_WINDOW(gtk_widget_get_toplevel(beside)) : nullptr, action, tr("_Cancel"),
      GTK_RESPONSE_CANCEL, saving ? tr("_Save") : tr("_Open"), GTK_RESPONSE_ACCEPT, nullptr);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
  GtkFileChooser* chooser = GTK_FILE_CHOOSER(dialog);
  gtk_file_chooser_set_select_multiple(chooser, static_cast<gboolean>(several));
  gtk_file_chooser_set_current_folder(chooser, start.empty() ? g_get_home_dir() : folderOf(start).c_str());
  if (saving)
    gtk_file_chooser_set_current_name(chooser,
                                      OwnedText(g_filename_display_name(fileNameOf(start).c_str())).get());
  std::vector<std::string> paths;
  if (gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_ACCEPT) {
    GSList* chosen = gtk_file_chooser_get_filenames(chooser);
    for (const GSList* next = chosen; next != nullptr; next = next->next)
      paths.emplace_back(static_cast<const char*>(next->data));
    g_slist_free_full(chosen, g_free);
  }
  gtk_widget_destroy(dialog);
  return paths;
}

FileEntry::FileEntry(GtkWidget* box, const char* caption, const char* button, GtkFileChooserAction action,
                     GtkSizeGroup* captions)
    : entry_(addEntry(box, caption, captions)) {
  addButton(gtk_widget_get_parent(entry_), button, [this, action] {
    for (const std::string& chosen : chooseFiles(entry_, tr("Choose a File"), action, path()))
      setPath(chosen);
    focus();
  });
}

std::string FileEntry::path() const {
  const OwnedText name(
      g_filename_from_utf8(gtk_entry_get_text(GTK_ENTRY(entry_)), -1, nullptr, nullptr, nullptr));
  std::string path = name ? name.get() : "";
  if (path.empty() || path[0] == '/') return path;
  return path.rfind("~/", 0) == 0 ? inFolder(g_get_home_dir(), path.substr(2)) : inFolder(folder_, path);
}

void FileEntry::setPath(const std::string& path) const {
  if (path[0] == '/') folder_ = folderOf(path);
  gtk_entry_set_text(GTK_ENTRY(entry_), OwnedText(g_filename_display_name(path.c_str())).get());
  gtk_editable_set_position(GTK_EDITABLE(entry_), -1);
}

}  // namespace chaoscrypt::plugin
